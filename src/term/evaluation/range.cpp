#include "term/evaluation/range.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "term/node.h"

namespace everypath {
namespace {

constexpr Interval kNaturals{0, std::nullopt};
/// As many as the difference of two terms has.
constexpr std::size_t kFewOperands = 5;

Interval range_of_sum(std::span<const Interval> operands) {
  Interval total = operands[0];
  for (std::size_t at = 1; at < operands.size(); at += 2) {
    total = total + operands[at] * operands[at + 1];
  }
  return total;
}

Interval range_of_product(std::span<const Term> factors, std::span<const Interval> ranges) {
  Interval product{1, 1};
  for (std::size_t at = 0; at < factors.size(); ++at) {
    if (at + 1 < factors.size() && same(factors[at], factors[at + 1])) {
      product = product * intersection(ranges[at] * ranges[at], kNaturals);
      ++at;
    } else {
      product = product * ranges[at];
    }
  }
  return product;
}

Interval range_of_quotient(const Interval& dividend, const Interval& divisor) {
  if (!divisor.is_at_least(0)) return hull(dividend, -dividend);
  if (!divisor.is_at_least(1)) return hull(dividend, {0, 0});
  const auto by_least = [&](std::int64_t end) { return floor_div(end, *divisor.lower).small(); };
  const auto by_greatest = [&](std::int64_t end) -> std::optional<std::int64_t> {
    if (divisor.upper) return floor_div(end, std::max(*divisor.upper, *divisor.lower)).small();
    return end < 0 ? -1 : 0;
  };
  Interval quotient;
  if (const auto end = dividend.lower)
    quotient.lower = *end < 0 ? by_least(*end) : by_greatest(*end);
  if (const auto end = dividend.upper)
    quotient.upper = *end < 0 ? by_greatest(*end) : by_least(*end);
  return quotient;
}

Interval range_of_remainder(const Interval& dividend, const Interval& divisor) {
  Interval rest = hull({0, 0}, {divisor.is_at_least(0) ? 0 : (divisor + Interval{1, 1}).lower,
                                divisor.is_at_most(0) ? 0 : (divisor + Interval{-1, -1}).upper});
  if (dividend.is_at_least(0)) rest = intersection(rest, {std::nullopt, dividend.upper});
  return divisor.contains(0) ? hull(rest, dividend) : rest;
}

/// The two's complement numbers of the fewest bits that hold both ranges.
Interval enclosing_words(const Interval& left, const Interval& right) {
  const Interval both = hull(left, right);
  if (!both.lower || !both.upper) return both.is_at_least(0) ? kNaturals : Interval{};
  const auto digits = [](std::int64_t end) {
    return static_cast<std::uint64_t>(std::max(end, ~end));
  };
  const auto width = std::bit_width(digits(*both.lower) | digits(*both.upper));
  const auto ones = static_cast<std::int64_t>((std::uint64_t{1} << width) - 1);
  return {both.is_at_least(0) ? 0 : ~ones, ones};
}

Interval range_of_bit_and(const Interval& left, const Interval& right) {
  Interval range = enclosing_words(left, right);
  if (left.is_at_least(0)) range = intersection(range, {0, left.upper});
  if (right.is_at_least(0)) range = intersection(range, {0, right.upper});
  return range;
}

Interval range_of_lookup(const Table& table, const Interval& key) {
  const auto image = [](const Interval& keys, std::int64_t value, bool shifts) {
    return shifts ? keys + Interval{value, value} : Interval{value, value};
  };
  Interval range = image(key, table.default_value, table.default_shifts);
  const auto first =
      std::ranges::lower_bound(table.ranges, key.lower.value_or(INT64_MIN), {}, &TableRange::last);
  for (const TableRange& row : std::span(first, table.ranges.end())) {
    if (key.upper && row.first > *key.upper) break;
    const Interval keys = intersection(key, {row.first, row.last});
    if (keys.is_empty()) continue;
    if (keys == key) return image(keys, row.value, row.shifts);
    range = hull(range, image(keys, row.value, row.shifts));
  }
  return range;
}

/// What `subject` being within `bounds` says about `branch`, if that is a multiple of it plus a
/// constant. This makes `abs(x)` and `max(x, 0)` non-negative.
Interval range_given(const Term& branch, const Term& subject, const Interval& bounds) {
  if (same(branch, subject)) return bounds;
  const std::span<const Term> parts = operands_of(branch);
  if (op_of(branch) != Op::kSum || parts.size() != 3 || !same(parts[2], subject)) return {};
  return range_of(parts[0]) + range_of(parts[1]) * bounds;
}

Interval range_of_select(std::span<const Term> operands, Interval if_true, Interval if_false) {
  if (op_of(operands[0]) == Op::kAtMost) {
    const Term& subject = operands_of(operands[0])[0];
    const Interval limit = range_of(operands_of(operands[0])[1]);
    const Interval below{std::nullopt, limit.upper};
    const Interval above{(limit + Interval{1, 1}).lower, std::nullopt};
    if_true = intersection(if_true, range_given(operands[1], subject, below));
    if_false = intersection(if_false, range_given(operands[2], subject, above));
  }
  if (if_true.is_empty()) return if_false;
  return if_false.is_empty() ? if_true : hull(if_true, if_false);
}

Interval range_of_node(const SymbolicNode& node, std::span<const Interval> operands) {
  switch (node.op) {
    case Op::kApply:
      return {node.label.symbol.spec().lower, node.label.symbol.spec().upper};
    case Op::kSelect:
      return range_of_select(node.operands, operands[1], operands[2]);
    case Op::kSum:
      return range_of_sum(operands);
    case Op::kProduct:
      return range_of_product(node.operands, operands);
    case Op::kDiv:
      return range_of_quotient(operands[0], operands[1]);
    case Op::kMod:
      return range_of_remainder(operands[0], operands[1]);
    case Op::kBitAnd:
      return range_of_bit_and(operands[0], operands[1]);
    case Op::kBitOr:
    case Op::kBitXor:
      return enclosing_words(operands[0], operands[1]);
    case Op::kLookup:
      return range_of_lookup(*node.label.table, operands[0]);
    case Op::kSumOver:
      return operands[1] * intersection(hull(operands[3] + -operands[2], {0, 0}), kNaturals);
    default:
      return {};
  }
}

}  // namespace

Interval derive_range(const SymbolicNode& node) {
  if (node.op == Op::kApply) return range_of_node(node, {});
  if (node.operands.size() <= kFewOperands) {
    std::array<Interval, kFewOperands> few;
    std::ranges::transform(node.operands, few.begin(), range_of);
    return range_of_node(node, std::span(few).first(node.operands.size()));
  }
  std::vector<Interval> operands;
  operands.reserve(node.operands.size());
  for (const Term& operand : node.operands) operands.push_back(range_of(operand));
  return range_of_node(node, operands);
}

Interval range_from_operands(const Term& integer, std::span<const Interval> operands) {
  return range_of_node(*symbolic_node(integer), operands);
}

Interval range_of(const Term& integer) {
  if (const SymbolicNode* node = symbolic_node(integer)) return node->range;
  if (integer.sort() != Sort::kInt) return {};
  const Int constant(integer);
  if (const auto value = constant.small()) return {value, value};
  if ((constant < 0).is_true()) return {std::nullopt, INT64_MIN};
  return {INT64_MAX, std::nullopt};
}

}  // namespace everypath
