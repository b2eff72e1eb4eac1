#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "term/term.h"

namespace everypath::unparse {

/// How tightly an expression binds, from loose to tight.
enum class Level : std::uint8_t {
  kConditional,
  kOr,
  kAnd,
  kNot,
  kComparison,
  kBitOr,
  kBitXor,
  kBitAnd,
  kSum,
  kProduct,
  kUnary,
  kPower,
  kAtom,
};

/// A Python expression that knows where it needs parentheses.
struct Phrase {
  /// Of a single `<`, `<=`, `>` or `>=`, which may be chained to another.
  struct Ordering {
    std::string left;
    std::string_view sign;
    std::string right;
  };

  /// The text, as an operand that must bind at least as tightly as `needed`.
  [[nodiscard]] std::string at(Level needed) const {
    return level < needed ? '(' + text + ')' : text;
  }

  std::string text;
  Level level = Level::kAtom;
  std::optional<Ordering> ordering = {};
};

Phrase constant_phrase(const Term& constant);
/// A left-associative operator.
Phrase infix(const Phrase& left, std::string_view sign, Level level, const Phrase& right);
/// An associative operator between one or more `parts`.
Phrase chain(std::span<const Phrase> parts, std::string_view sign, Level level);
Phrase comparison(const Phrase& left, std::string_view sign, const Phrase& right);
/// `and`, with neighbours such as `i >= 0` and `i < n` written as `0 <= i < n`.
Phrase all_of(std::span<const Phrase> conditions);
Phrase negation(const Phrase& condition);
Phrase minus(const Phrase& number);
Phrase conditional(const Phrase& condition, const Phrase& if_true, const Phrase& if_false);
Phrase call(std::string_view function, std::string_view arguments);
/// `object` followed by an attribute, a call or a subscript.
Phrase suffixed(const Phrase& object, std::string_view suffix);
/// `result`, computed after each name in turn is bound to its value.
Phrase with_bindings(std::span<const std::pair<std::string, Phrase>> bindings, Phrase result);

}  // namespace everypath::unparse
