#include "solver/z3/int_encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

namespace everypath {
namespace {

constexpr std::int32_t kLastAscii = 127;
constexpr std::size_t kMaxRowsSpelledOut = 24;

/// The variables that occur in the body of a sum, other than its own. They are the parameters of
/// its function, so that a quantifier around the sum can bind them.
std::vector<Term> outer_variables(const Term& sum) {
  std::vector<Term> variables;
  TermSet inner = {operands_of(sum)[0]};
  visit_subterms(operands_of(sum)[1], [&](const Term& part) {
    if (!is_under_binder(part)) return false;
    if (is_binder(op_of(part))) inner.insert(operands_of(part)[0]);
    if (op_of(part) == Op::kVariable) variables.push_back(part);
    return true;
  });
  std::erase_if(variables, [&](const Term& variable) { return inner.contains(variable); });
  return variables;
}

}  // namespace

Z3Expr encode_unknown(const Z3Context& z3, const Term& unknown) {
  std::vector<Z3Expr> arguments;
  for (const Term& argument : operands_of(unknown)) {
    arguments.push_back(z3_numeral(z3, Int(argument), z3_sort(z3, Sort::kInt)));
  }
  return z3.apply(z3_name(unknown), arguments, z3_sort(z3, unknown.sort()));
}

IntEncoder::IntEncoder(const Z3Context& z3, IntEncoding encoding)
    : Encoder(z3), encoding_(encoding), integers_(z3_sort(z3, Sort::kInt)) {}

bool IntEncoder::looks_inside(const Term& term) const {
  switch (op_of(term)) {
    case Op::kForAll:
      return encoding_.quantifiers == Quantifiers::kAll || is_under_binder(term);
    case Op::kForEveryInt:
      return encoding_.quantifiers != Quantifiers::kNone;
    case Op::kSumOver:
      return false;
    default:
      return true;
  }
}

bool IntEncoder::is_exact(const Term& term) const {
  const unsigned relaxed =
      kHasSumOver | kHasBitOperator | kHasFloat | (encoding_.whole_tables ? 0 : kHasLookup);
  return (features_of(term) & relaxed) == 0 &&
         (encoding_.quantifiers != Quantifiers::kNone || !has_quantifier(term));
}

Z3Expr IntEncoder::encode_arithmetic(const Term& term, std::span<const Z3Expr> operands) {
  switch (op_of(term)) {
    case Op::kConstant:
      return number(Int(term));
    case Op::kApply:
    case Op::kVariable:
      return clamped(term, z3().apply(z3_name(term), operands, z3_sort(z3(), term.sort())));
    case Op::kSelect:
      return z3().make(LIBZ3(mk_ite), operands[0], operands[1], operands[2]);
    case Op::kSum:
      return sum(term, operands);
    case Op::kProduct:
      return z3().join(LIBZ3(mk_mul), operands);
    case Op::kDiv:
    case Op::kMod:
      return division(term, operands);
    case Op::kBitAnd:
    case Op::kBitOr:
    case Op::kBitXor:
      return clamped(term, bit_operation(op_of(term), operands[0], operands[1]));
    case Op::kLookup:
      return table_lookup(term, operands[0]);
    case Op::kSumOver:
      return clamped(term, fold(term, encode(operands_of(term)[2]), encode(operands_of(term)[3])));
    case Op::kAtMost:
      return z3().make(LIBZ3(mk_le), operands[0], operands[1]);
    case Op::kEqual:
      return z3().make(LIBZ3(mk_eq), operands[0], operands[1]);
    case Op::kToFloat:
      return z3().apply("to_float", operands, z3_sort(z3(), Sort::kFloat));
    case Op::kRoundToInt:
      return z3().apply("round_to_int", operands, integers_);
    default:
      return quantifier(term, operands);
  }
}

Z3Expr IntEncoder::side_condition(const Term& term) {
  const Op op = op_of(term);
  if (is_under_binder(term)) return op == Op::kSumOver ? fold_axioms(term) : Z3Expr();
  if (op == Op::kToFloat)
    return z3().make(LIBZ3(mk_not), z3().make(LIBZ3(mk_fpa_is_nan), encode(term)));
  const bool is_implied = op == Op::kSum || op == Op::kSelect || op == Op::kDiv || op == Op::kMod;
  return is_implied ? Z3Expr() : within_range(term, encode(term));
}

Z3Expr IntEncoder::number(const Int& constant) const {
  return z3_numeral(z3(), constant, integers_);
}

Z3Expr IntEncoder::plus(const Z3Expr& left, const Int& constant) const {
  return z3().join(LIBZ3(mk_add), {left, number(constant)});
}

Z3Expr IntEncoder::within_range(const Term& term, const Z3Expr& value) const {
  const Interval range = range_of(term);
  std::vector<Z3Expr> limits;
  if (range.lower) limits.push_back(z3().make(LIBZ3(mk_ge), value, number(*range.lower)));
  if (range.upper) limits.push_back(z3().make(LIBZ3(mk_le), value, number(*range.upper)));
  return limits.empty() ? Z3Expr() : z3().join(LIBZ3(mk_and), limits);
}

// Under a binder no side condition can state the bounds, and an axiom for them would burden every
// search for a model. The value itself is forced into them.
Z3Expr IntEncoder::clamped(const Term& term, Z3Expr value) const {
  if (!is_under_binder(term)) return value;
  const Z3Expr is_within = within_range(term, value);
  if (!is_within) return value;
  return z3().make(LIBZ3(mk_ite), is_within, value, number(range_of(term).nearest_to_zero()));
}

Z3Expr IntEncoder::sum(const Term& term, std::span<const Z3Expr> operands) const {
  const std::span<const Term> parts = operands_of(term);
  std::vector<Z3Expr> summands;
  if (!same(parts[0], Int(0))) summands.push_back(operands[0]);
  for (std::size_t at = 1; at < parts.size(); at += 2) {
    summands.push_back(same(parts[at], Int(1)) ? operands[at + 1]
                                               : z3().join(LIBZ3(mk_mul), operands.subspan(at, 2)));
  }
  return z3().join(LIBZ3(mk_add), summands);
}

// Z3's remainder is never negative, so for a negative divisor its results are one step off.
Z3Expr IntEncoder::division(const Term& term, std::span<const Z3Expr> operands) const {
  const bool is_quotient = op_of(term) == Op::kDiv;
  const Z3Expr& dividend = operands[0];
  const Z3Expr& divisor = operands[1];
  const Interval divisors = range_of(operands_of(term)[1]);
  const Z3Expr zero = number(0);
  const Z3Expr rest = z3().make(LIBZ3(mk_mod), dividend, divisor);
  Z3Expr result = is_quotient ? z3().make(LIBZ3(mk_div), dividend, divisor) : rest;
  if (!divisors.is_at_least(0)) {
    const Z3Expr is_off = z3().join(LIBZ3(mk_and), {z3().make(LIBZ3(mk_lt), divisor, zero),
                                                    z3().make(LIBZ3(mk_gt), rest, zero)});
    const Z3Expr corrected =
        is_quotient ? plus(result, -1) : z3().join(LIBZ3(mk_add), {rest, divisor});
    result = z3().make(LIBZ3(mk_ite), is_off, corrected, result);
  }
  if (!divisors.contains(0)) return result;
  return z3().make(LIBZ3(mk_ite), z3().make(LIBZ3(mk_eq), divisor, zero),
                   is_quotient ? zero : dividend, result);
}

// All three operators follow from `&`, whose arguments are sorted because it is commutative.
Z3Expr IntEncoder::bit_operation(Op op, const Z3Expr& left, const Z3Expr& right) const {
  const Z3Expr is_sorted = z3().make(LIBZ3(mk_le), left, right);
  const std::array sorted = {z3().make(LIBZ3(mk_ite), is_sorted, left, right),
                             z3().make(LIBZ3(mk_ite), is_sorted, right, left)};
  Z3Expr common = z3().apply("bit_and", sorted, integers_);
  if (op == Op::kBitAnd) return common;
  const Z3Expr surplus = z3().join(LIBZ3(mk_mul), {number(op == Op::kBitOr ? -1 : -2), common});
  return z3().join(LIBZ3(mk_add), {left, right, surplus});
}

// A binary search among the rows.
Z3Expr IntEncoder::table_rows(const Table& table, std::span<const TableRange> rows,
                              const Z3Expr& key) const {
  if (rows.empty()) {
    return table.default_shifts ? plus(key, table.default_value) : number(table.default_value);
  }
  const std::size_t middle = rows.size() / 2;
  const TableRange& row = rows[middle];
  const Z3Expr from_here = z3().make(LIBZ3(mk_ite), z3().make(LIBZ3(mk_le), key, number(row.last)),
                                     row.shifts ? plus(key, row.value) : number(row.value),
                                     table_rows(table, rows.subspan(middle + 1), key));
  return z3().make(LIBZ3(mk_ite), z3().make(LIBZ3(mk_lt), key, number(row.first)),
                   table_rows(table, rows.first(middle), key), from_here);
}

Z3Expr IntEncoder::table_lookup(const Term& term, const Z3Expr& key) const {
  const Table& table = table_of(term);
  if (encoding_.whole_tables || table.ranges.size() <= kMaxRowsSpelledOut) {
    return table_rows(table, table.ranges, key);
  }
  const auto beyond = std::ranges::upper_bound(table.ranges, kLastAscii, {}, &TableRange::first);
  const Z3Expr other = z3().apply(fmt::format("table!{}", table.name), {&key, 1}, integers_);
  return z3().make(LIBZ3(mk_ite), z3().make(LIBZ3(mk_le), key, number(kLastAscii)),
                   table_rows(table, {table.ranges.begin(), beyond}, key), clamped(term, other));
}

Z3Expr IntEncoder::quantifier(const Term& term, std::span<const Z3Expr> operands) const {
  if (operands.empty()) {
    return z3().make(LIBZ3(mk_fresh_const), "quantifier", z3_sort(z3(), Sort::kBool));
  }
  if (op_of(term) == Op::kForEveryInt) return z3().for_all(operands.first(1), operands[1]);
  const Z3Expr is_in_range =
      z3().join(LIBZ3(mk_and), {z3().make(LIBZ3(mk_le), operands[2], operands[0]),
                                z3().make(LIBZ3(mk_lt), operands[0], operands[3])});
  return z3().for_all(operands.first(1), z3().make(LIBZ3(mk_implies), is_in_range, operands[1]));
}

Z3Expr IntEncoder::fold(const Term& term, const Z3Expr& low, const Z3Expr& high) {
  std::vector<Z3Expr> arguments = {low, high};
  for (const Term& variable : outer_variables(term)) arguments.push_back(encode(variable));
  const auto [body, is_new] = fold_numbers_.try_emplace(operands_of(term)[1], fold_numbers_.size());
  return z3().apply(fmt::format("sum!{}", body->second), arguments, integers_);
}

// An empty sum is zero, and sums that differ by one item differ by that item. The second axiom
// fires only on two sums that exist already, so it cannot unfold without end.
Z3Expr IntEncoder::fold_axioms(const Term& term) {
  const Z3Expr low = z3().apply("fold!low", {}, integers_);
  const Z3Expr high = z3().apply("fold!high", {}, integers_);
  const Z3Expr last = encode(operands_of(term)[0]);
  std::vector<Z3Expr> variables = {low, high};
  for (const Term& variable : outer_variables(term)) variables.push_back(encode(variable));

  const std::array sums = {fold(term, low, high), fold(term, low, last)};
  const Z3Expr if_empty = z3().make(LIBZ3(mk_implies), z3().make(LIBZ3(mk_le), high, low),
                                    z3().make(LIBZ3(mk_eq), sums[0], number(0)));
  const Z3Expr base = z3().for_all(variables, if_empty, std::span(sums).first(1));

  variables.push_back(last);
  const Z3Expr is_next = z3().join(LIBZ3(mk_and), {z3().make(LIBZ3(mk_le), low, last),
                                                   z3().make(LIBZ3(mk_eq), high, plus(last, 1))});
  const Z3Expr extended = z3().join(LIBZ3(mk_add), {sums[1], encode(operands_of(term)[1])});
  const Z3Expr if_next =
      z3().make(LIBZ3(mk_implies), is_next, z3().make(LIBZ3(mk_eq), sums[0], extended));
  return z3().join(LIBZ3(mk_and), {base, z3().for_all(variables, if_next, sums)});
}

}  // namespace everypath
