#include "unparse/phrase.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "model/text/constant_repr.h"
#include "term/bigint.h"

namespace everypath::unparse {
namespace {

Level tighter_than(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

std::string integer_text(const Int& constant) {
  // CPython reads no decimal literal of more than 4,300 digits.
  constexpr std::size_t kMostDecimalDigits = 4300;
  constexpr int kHexadecimal = 16;
  if (constant.is_immediate()) return std::to_string(constant.immediate());
  const mpz_class number = to_mpz(constant);
  const mpz_class magnitude = abs(number);
  const std::string sign = number < 0 ? "-" : "";
  if (mpz_sizeinbase(magnitude.get_mpz_t(), 10) <= kMostDecimalDigits + 1) {
    const std::string digits = magnitude.get_str();
    if (digits.size() <= kMostDecimalDigits) return sign + digits;
  }
  return sign + "0x" + magnitude.get_str(kHexadecimal);
}

std::string float_text(double number) {
  const std::string text = repr_of_double(number);
  return std::isfinite(number) ? text : fmt::format("float('{}')", text);
}

bool is_number(std::string_view text) {
  return text.find_first_not_of("-0123456789") == std::string_view::npos;
}

/// `low <= x < high`, from `x >= low` and `x < high`.
std::optional<Phrase> between(const Phrase& lower, const Phrase& upper) {
  if (!lower.ordering || !upper.ordering || lower.ordering->left != upper.ordering->left ||
      !lower.ordering->sign.starts_with('>') || !upper.ordering->sign.starts_with('<')) {
    return std::nullopt;
  }
  const std::string_view sign = lower.ordering->sign == ">" ? "<" : "<=";
  return Phrase{fmt::format("{} {} {}", lower.ordering->right, sign, upper.text),
                Level::kComparison};
}

std::optional<Phrase> chained(const Phrase& first, const Phrase& second) {
  if (std::optional<Phrase> both = between(first, second)) return both;
  // The second may rely on the first not to raise, unless its own side is just a number.
  const bool can_go_first = second.ordering && is_number(second.ordering->right);
  return can_go_first ? between(second, first) : std::nullopt;
}

}  // namespace

Phrase constant_phrase(const Term& constant) {
  if (constant.sort() == Sort::kBool) return {Bool(constant).is_true() ? "True" : "False"};
  std::string text = constant.sort() == Sort::kInt ? integer_text(Int(constant))
                                                   : float_text(*Float(constant).known());
  const Level level = text.starts_with('-') ? Level::kUnary : Level::kAtom;
  return {std::move(text), level};
}

Phrase infix(const Phrase& left, std::string_view sign, Level level, const Phrase& right) {
  return {fmt::format("{} {} {}", left.at(level), sign, right.at(tighter_than(level))), level};
}

Phrase chain(std::span<const Phrase> parts, std::string_view sign, Level level) {
  // CPython's compiler recurses along a chain, so a long one is cut into groups.
  constexpr std::size_t kLongest = 100;
  if (parts.size() == 1) return parts.front();
  if (parts.size() > kLongest) {
    std::vector<Phrase> groups;
    for (std::size_t at = 0; at < parts.size(); at += kLongest) {
      const auto group = parts.subspan(at, std::min(kLongest, parts.size() - at));
      groups.push_back({chain(group, sign, level).at(Level::kAtom)});
    }
    return chain(groups, sign, level);
  }
  std::string text = parts.front().at(level);
  for (const Phrase& part : parts.subspan(1)) text += fmt::format(" {} {}", sign, part.at(level));
  return {std::move(text), level};
}

Phrase comparison(const Phrase& left, std::string_view sign, const Phrase& right) {
  Phrase::Ordering parts{left.at(Level::kBitOr), sign, right.at(Level::kBitOr)};
  Phrase result{fmt::format("{} {} {}", parts.left, sign, parts.right), Level::kComparison};
  if (sign.starts_with('<') || sign.starts_with('>')) result.ordering = std::move(parts);
  return result;
}

Phrase all_of(std::span<const Phrase> conditions) {
  if (conditions.empty()) return {"True"};
  std::vector<Phrase> parts;
  for (const Phrase& condition : conditions) {
    std::optional<Phrase> both = parts.empty() ? std::nullopt : chained(parts.back(), condition);
    if (both) {
      parts.back() = *std::move(both);
    } else {
      parts.push_back(condition);
    }
  }
  return chain(parts, "and", Level::kAnd);
}

Phrase negation(const Phrase& condition) {
  return {"not " + condition.at(Level::kNot), Level::kNot};
}

Phrase minus(const Phrase& number) { return {'-' + number.at(Level::kPower), Level::kUnary}; }

Phrase conditional(const Phrase& condition, const Phrase& if_true, const Phrase& if_false) {
  return {fmt::format("{} if {} else {}", if_true.at(Level::kOr), condition.at(Level::kOr),
                      if_false.text),
          Level::kConditional};
}

Phrase call(std::string_view function, std::string_view arguments) {
  return {fmt::format("{}({})", function, arguments)};
}

Phrase suffixed(const Phrase& object, std::string_view suffix) {
  return {object.at(Level::kAtom).append(suffix)};
}

Phrase with_bindings(std::span<const std::pair<std::string, Phrase>> bindings, Phrase result) {
  if (bindings.empty()) return result;
  // Not with `:=`, which Python forbids in the iterable of a comprehension.
  std::string text = "[" + result.text;
  for (const auto& [name, value] : bindings)
    text += fmt::format(" for {} in [{}]", name, value.text);
  return {text + "][0]"};
}

}  // namespace everypath::unparse
