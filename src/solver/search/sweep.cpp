#include "solver/search/sweep.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "term/inspect.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

constexpr std::int64_t kMaxPeriod = 1 << 20;

/// A number of further steps; nothing if there is no end to them.
using Reach = std::optional<Int>;

Reach nearer(const Reach& one, const Reach& other) {
  if (!one || !other) return one ? one : other;
  return min(*one, *other);
}

bool is_farther(const Reach& one, const Reach& other) {
  return other && (!one || (*one > *other).is_true());
}

/// How long a value that changes by `slope` in each step stays from `lower` to `upper`.
Reach reach_within(const Int& value, const Int& slope, const std::optional<Int>& lower,
                   const std::optional<Int>& upper) {
  if ((slope > 0).is_true() && upper) return floor_div(*upper - value, slope);
  if ((slope < 0).is_true() && lower) return floor_div(value - *lower, -slope);
  return std::nullopt;
}

/// A term's value, and how it goes on: by `slope` in each step, for `reach` steps.
struct Trend {
  Term value;
  Int slope;
  Reach reach;

  [[nodiscard]] bool is_steady() const { return same(slope, Int(0)); }
};

/// The trends of small terms without binders, as their one unknown moves on from a value.
class Trends {
 public:
  Trends(const Int& value, int direction) : start_{value, direction, std::nullopt} {}

  [[nodiscard]] Trend of(const Term& term) const {
    if (term.is_constant()) return {term, 0, std::nullopt};
    if (is_unknown(term)) return start_;
    const std::span<const Term> parts = operands_of(term);
    switch (op_of(term)) {
      case Op::kSum:
        return of_sum(parts);
      case Op::kSelect:
        return of_select(parts);
      case Op::kAnd:
        return of_conjunction(parts);
      case Op::kAtMost:
      case Op::kEqual:
        return of_comparison(op_of(term), of(parts[0]), Int(parts[1]));
      case Op::kLookup:
        return of_lookup(table_of(term), of(parts[0]));
      case Op::kDiv:
      case Op::kMod:
        if (parts[1].is_constant()) return of_division(op_of(term), of(parts[0]), Int(parts[1]));
        [[fallthrough]];
      default:
        return of_other(term);
    }
  }

  /// False for as long as the part that stays false the longest.
  template <typename Parts>
  [[nodiscard]] Trend of_conjunction(const Parts& parts) const {
    Trend all{Bool(true), 0, std::nullopt};
    for (const Term& part : parts) {
      const Trend one = of(part);
      const bool all_hold = Bool(all.value).is_true();
      if (Bool(one.value).is_true()) {
        if (all_hold) all.reach = nearer(all.reach, one.reach);
      } else if (all_hold || is_farther(one.reach, all.reach)) {
        all = one;
      }
    }
    return all;
  }

 private:
  [[nodiscard]] Trend of_sum(std::span<const Term> parts) const {
    Trend total{parts[0], 0, std::nullopt};
    for (std::size_t at = 1; at < parts.size(); at += 2) {
      const Int coefficient(parts[at]);
      const Trend one = of(parts[at + 1]);
      total = {Int(total.value) + coefficient * Int(one.value),
               total.slope + coefficient * one.slope, nearer(total.reach, one.reach)};
    }
    return total;
  }

  [[nodiscard]] Trend of_select(std::span<const Term> parts) const {
    const Trend condition = of(parts[0]);
    Trend chosen = of(parts[Bool(condition.value).is_true() ? 1 : 2]);
    chosen.reach = nearer(chosen.reach, condition.reach);
    return chosen;
  }

  static Trend of_comparison(Op op, const Trend& subject, const Int& limit) {
    const Int value(subject.value);
    Reach reach;
    if ((value > limit).is_true()) {
      reach = reach_within(value, subject.slope, limit + 1, std::nullopt);
    } else if (op == Op::kAtMost) {
      reach = reach_within(value, subject.slope, std::nullopt, limit);
    } else if (same(value, limit)) {
      reach = reach_within(value, subject.slope, limit, limit);
    } else {
      reach = reach_within(value, subject.slope, std::nullopt, limit - 1);
    }
    return {op == Op::kAtMost ? value <= limit : value == limit, 0, nearer(reach, subject.reach)};
  }

  static Trend of_lookup(const Table& table, const Trend& key) {
    const Int value(key.value);
    const TableStretch stretch = stretch_around(table, value);
    const Reach reach = reach_within(value, key.slope, stretch.keys.lower, stretch.keys.upper);
    return {stretch.at(value), stretch.shifts ? key.slope : 0, nearer(reach, key.reach)};
  }

  static Trend of_division(Op op, const Trend& dividend, const Int& divisor) {
    const Int value(dividend.value);
    const Int rest = floor_mod(value, divisor);
    const Reach reach = nearer(reach_within(rest, dividend.slope, 0, divisor - 1), dividend.reach);
    if (op == Op::kMod) return {rest, dividend.slope, reach};
    return {floor_div(value, divisor), 0, reach};
  }

  /// Steady for as long as all its operands are.
  [[nodiscard]] Trend of_other(const Term& term) const {
    std::vector<Term> values;
    Reach reach;
    for (const Term& operand : operands_of(term)) {
      Trend trend = of(operand);
      reach = nearer(reach, trend.is_steady() ? trend.reach : Reach(0));
      values.push_back(std::move(trend.value));
    }
    return {with_operands(term, values), 0, reach};
  }

  Trend start_;
};

/// A step that changes no fact, because the unknown occurs only in linear terms modulo constants.
std::optional<std::int64_t> period_of(std::span<const Bool> facts) {
  std::optional<std::int64_t> period = 1;
  visit_subterms(std::vector<Term>(facts.begin(), facts.end()), [&](const Term& part) {
    if (is_unknown(part)) period.reset();
    if (!period || op_of(part) != Op::kMod) return period.has_value();
    const std::optional<std::int64_t> modulus = Int(operands_of(part)[1]).small();
    const auto is_plain = [](const Summand& summand) { return is_unknown(summand.term); };
    if (!modulus || *modulus > kMaxPeriod ||
        !std::ranges::all_of(linear_form(Int(operands_of(part)[0])).summands, is_plain)) {
      return true;
    }
    period = std::lcm(*period, *modulus);
    if (*period > kMaxPeriod) period.reset();
    return false;
  });
  return period;
}

/// One direction of the walk.
struct Walker {
  Int at;
  int direction;
  /// How many values after `at` are left; negative if not even `at` is.
  Reach left;

  [[nodiscard]] bool is_done() const { return left && (*left < 0).is_true(); }
  void leap(const Reach& reach) {
    if (!reach) {
      left = -1;
      return;
    }
    at = at + direction * (*reach + 1);
    if (left) left = *left - *reach - 1;
  }
};

}  // namespace

Answer sweep(std::span<const Bool> facts, const Int& unknown, Interval bounds, int steps) {
  const Int start = bounds.nearest_to_zero();
  Walker up{start, 1, reach_within(start, 1, std::nullopt, bounds.upper)};
  Walker down{start - 1, -1, reach_within(start - 1, -1, bounds.lower, std::nullopt)};
  if (const std::optional<std::int64_t> period = period_of(facts)) {
    up.left = nearer(up.left, *period - 1);
    down.left = nearer(down.left, *period - 2 - *up.left);
  }
  for (; steps > 0; --steps) {
    if (up.is_done() && down.is_done()) return {Satisfiability::kUnsat};
    const bool goes_up = down.is_done() || (!up.is_done() && (up.at <= -down.at).is_true());
    Walker& walker = goes_up ? up : down;
    const Trend trend = Trends(walker.at, walker.direction).of_conjunction(facts);
    if (Bool(trend.value).is_true()) return {Satisfiability::kSat, Model({{unknown, walker.at}})};
    walker.leap(trend.reach);
  }
  return {};
}

}  // namespace everypath
