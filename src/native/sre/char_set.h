#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

#include "support/python_version.h"
#include "term/term.h"

namespace everypath::sre {

/// Whose rules say what a letter, a digit or a change of case is.
struct Alphabet {
  bool is_ascii = true;
  PythonVersion python;  // whose edition of Unicode it is otherwise

  friend bool operator==(const Alphabet&, const Alphabet&) = default;
};

/// `\d`, `\s` or `\w`, or the complement of one.
struct Category {
  enum class Name : std::uint8_t { kDigit, kSpace, kWord };

  Name name = Name::kDigit;
  Alphabet alphabet;
  bool is_negated = false;

  [[nodiscard]] Bool contains(const Int& letter) const;
  friend bool operator==(const Category&, const Category&) = default;
};

/// The characters that one step of a pattern accepts.
class CharSet {
 public:
  struct Range {
    char32_t first = 0;
    char32_t last = 0;
    friend auto operator<=>(const Range&, const Range&) = default;
  };

  /// What stands between the brackets.
  struct Members {
    std::vector<Range> ranges;
    std::vector<Category> categories;
    bool is_negated = false;

    /// Adds each character that differs from one in the ranges by its case alone.
    void ignore_case(Alphabet alphabet);
    friend bool operator==(const Members&, const Members&) = default;
  };

  explicit CharSet(Members members);
  static const CharSet& newline();
  static const CharSet& word(Alphabet alphabet);

  [[nodiscard]] const Members& members() const { return members_; }
  [[nodiscard]] bool contains(char32_t letter) const {
    return letter < ascii_.size() ? ascii_[letter] : contains_beyond_ascii(letter);
  }
  [[nodiscard]] Bool contains(const Int& letter) const;

 private:
  [[nodiscard]] bool contains_beyond_ascii(char32_t letter) const;

  Members members_;  // its ranges are sorted, and no two touch
  std::bitset<128> ascii_;
};

/// The lower case by which a backreference compares.
Int lower_case(const Int& letter, Alphabet alphabet);

}  // namespace everypath::sre
