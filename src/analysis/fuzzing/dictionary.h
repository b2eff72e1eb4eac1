#pragma once

#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/fuzzing/dice.h"
#include "ir/code.h"
#include "native/sre/expression.h"
#include "support/python_version.h"

namespace everypath::fuzzing {

/// A text that a run has tested, and what the program looked for in its place.
struct Hint {
  std::u32string seen;
  std::vector<std::u32string> wanted;
  const sre::Expression* pattern = nullptr;  // or any text that this matches
};

/// Two ints that a run has compared.
struct NumberHint {
  std::int64_t seen = 0;
  std::int64_t wanted = 0;

  friend bool operator==(const NumberHint&, const NumberHint&) = default;
};

/// All that one run has tested.
struct Hints {
  std::vector<Hint> texts;
  std::vector<NumberHint> numbers;
};

/// The values that mean something to the program.
class Dictionary {
 public:
  void add_token(std::u32string_view text);
  /// A whole argument, as a test or a doctest passes it.
  void add_example(std::u32string_view text);
  void add_number(std::int64_t number);
  void add_constants(const ir::Code& code);
  /// Null if the pattern is too rare a kind to read.
  const sre::Expression* add_pattern(std::u32string_view source, std::int64_t flags,
                                     PythonVersion python);

  [[nodiscard]] const std::vector<std::u32string>& tokens() const { return tokens_; }
  [[nodiscard]] const std::vector<std::u32string>& examples() const { return examples_; }
  [[nodiscard]] const std::vector<std::int64_t>& numbers() const { return numbers_; }
  /// A token, or a match of a pattern. Empty if there is neither.
  std::u32string draw(Dice& dice) const;

 private:
  struct Pattern {
    std::u32string source;
    sre::Expression root;
  };

  std::vector<std::u32string> tokens_;
  std::vector<std::u32string> examples_;
  std::vector<std::int64_t> numbers_;
  std::deque<Pattern> patterns_;
  std::set<std::u32string, std::less<>> known_;
};

/// A random text that the pattern is likely to match.
std::u32string draw_match(const sre::Expression& pattern, Dice& dice);

}  // namespace everypath::fuzzing
