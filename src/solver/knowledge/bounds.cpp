#include "solver/knowledge/bounds.h"

#include <algorithm>
#include <vector>

#include "term/evaluation/range.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

std::optional<bool> compare_intervals(Op op, const Interval& subject, const Interval& limit) {
  if (limit.upper && subject.lower && *subject.lower > *limit.upper) return false;
  if (op == Op::kAtMost) {
    return limit.lower && subject.is_at_most(*limit.lower) ? std::optional(true) : std::nullopt;
  }
  if (limit.lower && subject.upper && *subject.upper < *limit.lower) return false;
  return subject.point() && subject == limit ? std::optional(true) : std::nullopt;
}

}  // namespace

bool KnownBounds::assume(const Literal& literal) {
  const Op op = op_of(literal.atom);
  if (op != Op::kAtMost && op != Op::kEqual) return true;
  const Int subject(operands_of(literal.atom)[0]);
  const Interval limit = range_of(operands_of(literal.atom)[1]);

  const Entry* before = entries_.find(subject);
  Entry entry = before ? *before : Entry{range_of(subject)};
  if (op == Op::kAtMost) {
    const Interval allowed = literal.holds ? Interval{std::nullopt, limit.upper}
                                           : Interval{(limit + Interval{1, 1}).lower, std::nullopt};
    entry.interval = intersection(entry.interval, allowed);
  } else if (literal.holds) {
    entry.interval = intersection(entry.interval, limit);
  } else {
    entry.has_holes = true;
  }
  if (entry.has_holes) entry.interval = without_holes_at_ends(subject, entry.interval);
  if (entry.interval.is_empty()) return false;
  entries_.set(subject, entry);
  return true;
}

Interval KnownBounds::without_holes_at_ends(const Int& subject, Interval interval) const {
  const auto is_hole = [&](const std::optional<std::int64_t>& end) {
    return end && *end != INT64_MIN && *end != INT64_MAX && !interval.is_empty() &&
           literals_.truth_of(subject == *end) == false;
  };
  while (is_hole(interval.lower)) ++*interval.lower;
  while (is_hole(interval.upper)) --*interval.upper;
  return interval;
}

bool KnownBounds::refutes(const Literal& literal) const {
  const Op op = op_of(literal.atom);
  if (op != Op::kAtMost && op != Op::kEqual) return false;
  const std::span<const Term> parts = operands_of(literal.atom);
  int fuel = kFuel;
  return compare_intervals(op, interval_from_operands(parts[0], fuel), range_of(parts[1])) ==
         !literal.holds;
}

std::optional<bool> KnownBounds::truth_of(const Term& condition) const {
  int fuel = kFuel;
  return truth_of(condition, fuel);
}

Interval KnownBounds::interval_of(const Term& integer) const {
  int fuel = kFuel;
  return interval_of(integer, fuel);
}

std::optional<bool> KnownBounds::truth_of(const Term& condition, int& fuel) const {
  if (const auto value = literals_.truth_of(condition)) return value;
  if (--fuel < 0) return std::nullopt;
  const std::span<const Term> parts = operands_of(condition);
  switch (op_of(condition)) {
    case Op::kNot: {
      const std::optional<bool> value = truth_of(parts[0], fuel);
      return value ? std::optional(!*value) : std::nullopt;
    }
    case Op::kAnd:
      return truth_of_conjunction(condition, fuel);
    case Op::kIff: {
      const std::optional<bool> left = truth_of(parts[0], fuel);
      const std::optional<bool> right = left ? truth_of(parts[1], fuel) : std::nullopt;
      return right ? std::optional(*left == *right) : std::nullopt;
    }
    case Op::kAtMost:
    case Op::kEqual:
      return compare_intervals(op_of(condition), interval_of(parts[0], fuel), range_of(parts[1]));
    case Op::kForAll:
      return truth_of(Int(parts[3]) <= Int(parts[2]), fuel) == true ? std::optional(true)
                                                                    : std::nullopt;
    default:
      return std::nullopt;
  }
}

std::optional<bool> KnownBounds::truth_of_conjunction(const Term& conjunction, int& fuel) const {
  std::optional<bool> result = true;
  for (const Term& part : operands_of(conjunction)) {
    const std::optional<bool> value = truth_of(part, fuel);
    if (value == false) return false;
    if (!value) result = std::nullopt;
  }
  return result;
}

Interval KnownBounds::interval_of(const Term& integer, int& fuel) const {
  if (integer.is_constant()) return range_of(integer);
  const Entry* entry = entries_.find(integer);
  const Interval own = entry ? entry->interval : range_of(integer);
  if (own.point() || --fuel < 0) return own;
  const Interval both = intersection(own, interval_from_operands(integer, fuel));
  // On a path that has no model any interval is right, but arithmetic needs one with members.
  return both.is_empty() ? own : both;
}

Interval KnownBounds::interval_from_operands(const Term& integer, int& fuel) const {
  const std::span<const Term> parts = operands_of(integer);
  const Op op = op_of(integer);
  if (op == Op::kSumOver || op == Op::kRoundToInt || is_unknown(integer)) return {};
  if (op == Op::kSelect) {
    if (const auto holds = truth_of(parts[0], fuel))
      return interval_of(parts[*holds ? 1 : 2], fuel);
  }
  if (op == Op::kSum) {
    Interval total = range_of(parts[0]);
    for (std::size_t at = 1; at < parts.size() && (total.lower || total.upper); at += 2)
      total = total + range_of(parts[at]) * interval_of(parts[at + 1], fuel);
    return total;
  }
  std::vector<Interval> intervals;
  intervals.reserve(parts.size());
  for (const Term& part : parts) {
    intervals.push_back(part.sort() == Sort::kInt ? interval_of(part, fuel) : Interval{});
  }
  const auto is_point = [](const Interval& interval) { return interval.point().has_value(); };
  if (!std::ranges::all_of(intervals, is_point)) {
    return range_from_operands(integer, intervals);
  }
  std::vector<Term> constants;
  for (const Interval& interval : intervals) constants.push_back(Int(*interval.point()));
  const Term folded = with_operands(integer, constants);
  return same(folded, integer) ? Interval{} : interval_of(folded, fuel);
}

}  // namespace everypath
