#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "native/sre/char_set.h"
#include "support/function_ref.h"

namespace everypath::sre {

/// How many characters something takes, or how many rounds.
struct Extent {
  /// It is more than any text holds, and small enough to add up.
  static constexpr std::int64_t kUnbounded = std::int64_t{1} << 60;

  std::int64_t least = 0;
  std::int64_t most = 0;

  [[nodiscard]] bool is_fixed() const { return least == most; }
  [[nodiscard]] bool is_bounded() const { return most < kUnbounded; }
  [[nodiscard]] Bool admits(const Int& size) const {
    return size >= least && (is_bounded() ? size <= most : Bool(true));
  }
};

enum class Anchor : std::uint8_t {
  kStart,
  kLineStart,
  kEnd,
  kLastLineEnd,  // the end, or just before a newline that ends the text
  kLineEnd,
  kBoundary,
  kNonBoundary,
  kNonBoundaryOfSomeText,  // `\B` where it does not hold in an empty text
};

enum class Form : std::uint8_t {
  kLetter,         // one character of `set`
  kAnchor,         // with the word characters of `alphabet`
  kSequence,       // all the parts
  kChoice,         // the first of the parts that leads to a match
  kGroup,          // its part, captured as `group`
  kRepeat,         // its part, for `rounds`
  kAtomic,         // its part, which is never tried a second way
  kLook,           // whether its part lies ahead, or behind
  kBackreference,  // the text of `group`
  kConditional,    // the first part if `group` has taken part, else the second
};

/// A node of a pattern's syntax tree, with the flags already applied.
struct Expression {
  Form form = Form::kSequence;
  std::vector<Expression> parts;
  Extent width;
  std::optional<CharSet> set;
  Extent rounds;
  std::uint32_t group = 0;
  Anchor anchor = Anchor::kStart;
  Alphabet alphabet{};
  bool is_lazy = false;
  bool is_behind = false;
  bool is_negated = false;
  bool ignores_case = false;

  [[nodiscard]] const Expression& body() const { return parts.front(); }
  /// Whether it repeats a single character.
  [[nodiscard]] bool is_run() const {
    return form == Form::kRepeat && body().form == Form::kLetter;
  }

  // These look at it and at all below it.
  void for_each_node(FunctionRef<void(const Expression&)> visit) const;
  [[nodiscard]] bool has_node(FunctionRef<bool(const Expression&)> test) const;
  [[nodiscard]] bool has_node(Form wanted) const;

  // These two may miss a truth.
  [[nodiscard]] bool never_fails() const;
  [[nodiscard]] bool always_captures(std::uint32_t number) const;

  /// It holds of each character in a match.
  [[nodiscard]] Bool may_consume(const Int& letter) const;
};

struct Group {
  std::u32string name;          // may be empty
  std::optional<Extent> width;  // known once the group is closed
};

struct SyntaxTree {
  Expression root;
  std::vector<Group> groups;  // the first is the whole match
  std::int64_t flags = 0;     // as `Pattern.flags` gives them
};

}  // namespace everypath::sre
