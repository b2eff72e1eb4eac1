// Conditions, with negations pushed down to the comparisons.

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <tuple>
#include <utility>

#include "model/text/unicode.h"
#include "unparse/expressions/conjuncts.h"
#include "unparse/expressions/term_writer.h"

namespace everypath::unparse {
namespace {

/// `left sign right + offset`
struct Relation {
  std::string_view sign;
  Int offset;
};

/// `difference <= limit` or its negation, with or without equality.
Relation ordering(const Int& limit, bool holds, bool from_next) {
  if (from_next) return {holds ? "<" : ">=", limit + 1};
  return {holds ? "<=" : ">", limit};
}

Relation relation(const Int& limit, bool is_equation, bool holds) {
  if (is_equation) return {holds ? "==" : "!=", limit};
  return ordering(limit, holds, /*from_next=*/(limit < 0).is_true());
}

Relation mirrored(const Relation& original) {
  const std::string_view sign = original.sign;
  return {sign == "<"    ? ">"
          : sign == ">"  ? "<"
          : sign == "<=" ? ">="
          : sign == ">=" ? "<="
                         : sign,
          -original.offset};
}

/// People put what varies most on the left: an item, then a name, then a length.
int rightness(const LinearForm& side) {
  constexpr int kNothing = 4;
  int rank = kNothing;
  for (const Summand& summand : side.summands) {
    const Term& term = summand.term;
    const bool is_name = op_of(term) == Op::kApply && operands_of(term).empty();
    rank = std::min(rank, has_facet(term, SymbolicInput::Facet::kLength) ? 3
                          : is_name                                      ? 2
                          : op_of(term) == Op::kVariable                 ? 1
                                                                         : 0);
  }
  return rank;
}

/// The summands that are added and those that are subtracted, all with positive coefficients.
std::pair<LinearForm, LinearForm> sides_of(const LinearForm& form) {
  std::pair<LinearForm, LinearForm> sides;
  for (const auto& [coefficient, term] : form.summands) {
    LinearForm& side = (coefficient > 0).is_true() ? sides.first : sides.second;
    side.summands.push_back({abs(coefficient), term});
  }
  return sides;
}

/// Turns `i + len(t) >= 0` into `i >= -len(t)`, which is how an index is bounded.
void move_length_across(LinearForm& left, LinearForm& right) {
  const auto is_length = [](const Summand& s) {
    return has_facet(s.term, SymbolicInput::Facet::kLength);
  };
  if (!right.summands.empty() || left.summands.size() < 2 ||
      std::ranges::count_if(left.summands, is_length) != 1) {
    return;
  }
  const auto length = std::ranges::find_if(left.summands, is_length);
  right.summands.push_back({-length->coefficient, length->term});
  left.summands.erase(length);
}

bool is_code_point(const Int& constant) {
  return (0 <= constant && constant <= kLastCodePoint).is_true();
}

bool is_alphanumeric(const Int& code) {
  return (code <= kLastAscii).is_true() && std::isalnum(static_cast<int>(code.immediate())) != 0;
}

}  // namespace

Phrase TermWriter::condition(const Term& atom, bool holds) {
  if (atom.is_constant()) return constant_phrase(holds ? Bool(atom) : !Bool(atom));
  const auto signed_as_asked = [&](const Phrase& plain) { return holds ? plain : negation(plain); };
  if (const auto local = locals_.find(atom); local != locals_.end()) {
    return signed_as_asked({local->second});
  }
  const std::span<const Term> operands = operands_of(atom);
  switch (op_of(atom)) {
    case Op::kNot:
      return condition(operands[0], !holds);
    case Op::kAnd:
      return junction(operands, holds);
    case Op::kIff:
      return comparison(phrase(operands[0]), holds ? "==" : "!=", phrase(operands[1]));
    case Op::kAtMost:
    case Op::kEqual:
      return integer_comparison(atom, holds);
    case Op::kForAll:
      return over_range(atom, holds ? "all" : "any", /*negates_body=*/!holds);
    case Op::kForEveryInt:  // only ever an axiom
      return constant_phrase(Bool(holds));
    case Op::kApply:
      return signed_as_asked(application(atom));
    default:
      return float_comparison(atom, holds);
  }
}

/// Both `a and b` and `not a or not b` come to `b` only where `a` holds.
Phrase TermWriter::junction(std::span<const Term> parts, bool holds) {
  const Knowledge::Assuming scope(knowledge_, true);
  std::vector<Phrase> written;
  for (const Bool& part : merge_bounds({parts.begin(), parts.end()})) {
    const std::optional<bool> value = knowledge_.known(part);
    if (value == true) continue;
    if (value == false) return constant_phrase(Bool(!holds));
    written.push_back(condition(part, holds));
    knowledge_.learn(part);
  }
  if (written.empty()) return constant_phrase(Bool(holds));
  return holds ? all_of(written) : chain(written, "or", Level::kOr);
}

Phrase TermWriter::integer_comparison(const Term& atom, bool holds) {
  const Int subject(operands_of(atom)[0]);
  const Int limit(operands_of(atom)[1]);
  const bool is_equation = op_of(atom) == Op::kEqual;
  const bool is_named = locals_.contains(subject);
  if (!is_named) {
    if (auto special = special_comparison(subject, limit, is_equation, holds)) return *special;
  }
  const LinearForm form = is_named ? LinearForm{0, {{1, subject}}} : linear_form(subject);
  if (auto letters = letter_comparison(form, limit, is_equation, holds)) return *letters;

  Relation how = relation(limit, is_equation, holds);
  const std::optional<std::int64_t> least = range_of(subject).lower;
  if (how.sign == "<=" && least && same(limit, Int(*least))) how.sign = "==";
  auto [left, right] = sides_of(form);
  if (same(how.offset, Int(0)) && !is_equation) move_length_across(left, right);
  Phrase left_text = sum(left);
  const Phrase right_text = sum(right);
  if (std::tuple(rightness(right), right_text.text) < std::tuple(rightness(left), left_text.text)) {
    std::swap(left, right);
    left_text = right_text;
    how = mirrored(how);
  }
  right.constant = how.offset;
  return comparison(left_text, how.sign, sum(right));
}

/// Numbers that stand for something else: an option, a position, a property of a character.
std::optional<Phrase> TermWriter::special_comparison(const Int& subject, const Int& limit,
                                                     bool is_equation, bool holds) {
  const auto admits = [&](const Int& value) {
    return (is_equation ? value == limit : value <= limit).is_true() == holds;
  };
  if (has_facet(subject, SymbolicInput::Facet::kOption)) {
    return option_comparison(subject, [&](std::size_t option) { return admits(option); });
  }
  if (has_facet(subject, SymbolicInput::Facet::kPosition) && same(limit, Int(-1))) {
    return key_test(subject, !holds);
  }
  if (const std::optional<Search> search = search_behind(subject, axioms_);
      search && same(search->otherwise, Int(-1)) && same(limit, Int(-1))) {
    return condition(search->misses, holds);
  }
  if (op_of(subject) == Op::kLookup && range_of(subject) == Interval{0, 1}) {
    return admits(1) ? looked_up(subject) : negation(looked_up(subject));
  }
  return std::nullopt;
}

std::optional<Phrase> TermWriter::letter_comparison(const LinearForm& subject, const Int& limit,
                                                    bool is_equation, bool holds) {
  const auto is_plain_letter = [&](const Summand& summand) {
    return same(abs(summand.coefficient), Int(1)) && is_letter(summand.term);
  };
  if (!std::ranges::all_of(subject.summands, is_plain_letter)) return std::nullopt;
  const auto [left, right] = sides_of(subject);
  if (left.summands.size() != 1 || right.summands.size() > 1) return std::nullopt;

  Relation how = relation(limit, is_equation, holds);
  Phrase first = letter(left.summands[0].term);
  if (right.summands.empty()) {
    if (!is_code_point(limit) || !is_code_point(limit + 1)) return std::nullopt;
    if (!is_equation && !is_alphanumeric(limit) && is_alphanumeric(limit + 1)) {
      how = ordering(limit, holds, /*from_next=*/true);
    }
    return comparison(first, how.sign, letter(how.offset));
  }
  if (!same(how.offset, Int(0))) return std::nullopt;
  Phrase second = letter(right.summands[0].term);
  if (second.text < first.text) return comparison(second, mirrored(how).sign, first);
  return comparison(first, how.sign, second);
}

Phrase TermWriter::float_comparison(const Term& atom, bool holds) {
  const std::span<const Term> operands = operands_of(atom);
  const std::string_view equality = holds ? "==" : "!=";
  const Phrase first = phrase(operands[0]);
  switch (op_of(atom)) {
    case Op::kIsNan:
      return comparison(first, holds ? "!=" : "==", first);
    case Op::kIsInfinite:
      return comparison(names_.call("abs", first.text), equality, names_.call("float", "'inf'"));
    case Op::kSignBit:
      return comparison(suffixed(names_.call("str", first.text), "[0]"), equality, {"'-'"});
    default:
      break;
  }
  const Phrase second = phrase(operands[1]);
  const bool is_equation = op_of(atom) == Op::kFloatEqual;
  const Relation how{is_equation ? equality : op_of(atom) == Op::kFloatLess ? "<" : "<=", 0};
  const Phrase plain = operands[0].is_constant() ? comparison(second, mirrored(how).sign, first)
                                                 : comparison(first, how.sign, second);
  // A NaN is neither below nor above, so an ordering cannot be turned round.
  return holds || is_equation ? plain : negation(plain);
}

}  // namespace everypath::unparse
