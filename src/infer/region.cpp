#include "infer/region.h"

#include <algorithm>

#include "term/inspect.h"

namespace everypath {
namespace {

/// A number too large to evaluate counts as zero, which at worst makes a poor guess.
Int value_in(Evaluator& state, const Int& term) {
  return Int(state.evaluate(term).value_or(Int()));
}

Int gcd_of(Int left, Int right) {
  while ((right != 0).is_true()) left = std::exchange(right, floor_mod(left, right));
  return abs(left);
}

Int in_lowest_terms(const Int& sum) {
  const LinearForm form = linear_form(sum);
  Int divisor = abs(form.constant);
  for (const Summand& summand : form.summands) divisor = gcd_of(divisor, summand.coefficient);
  Int reduced = floor_div(form.constant, divisor);
  for (const Summand& summand : form.summands)
    reduced = reduced + floor_div(summand.coefficient, divisor) * summand.term;
  return reduced;
}

}  // namespace

void Region::include(Evaluator& state) {
  if (!state.satisfies(condition_)) return;
  if (std::exchange(is_empty_, false)) begin_with(state);
  widen_equalities(state);
  std::erase_if(templates_.conditions, [&](const Bool& each) { return !state.satisfies(each); });
  for (Period& period : periods_)
    period.modulus = gcd_of(period.modulus, value_in(state, period.term) - period.first);

  std::vector<Bound> kept;
  for (Bound& bound : bounds_) {
    const Int value = max(bound.limit, value_in(state, bound.form.term));
    const auto limit = std::ranges::find_if(
        bound.form.limits, [&](const Int& each) { return (value <= each).is_true(); });
    if (limit == bound.form.limits.end()) continue;
    bound.limit = *limit;
    kept.push_back(std::move(bound));
  }
  bounds_ = std::move(kept);
}

void Region::begin_with(Evaluator& state) {
  for (const Int& term : templates_.terms) zeros_.push_back(term - value_in(state, term));
  for (const Int& term : templates_.periodic) periods_.push_back({term, value_in(state, term), 0});
  for (const Templates::Bounded& form : templates_.bounded)
    bounds_.push_back({form, value_in(state, form.term)});
}

/// One step of Gaussian elimination: the first equality that fails is spent on mending the others.
void Region::widen_equalities(Evaluator& state) {
  const auto failed = std::ranges::find_if(
      zeros_, [&](const Int& zero) { return (value_in(state, zero) != 0).is_true(); });
  if (failed == zeros_.end()) return;
  const Int pivot = std::move(*failed);
  const Int error = value_in(state, pivot);
  zeros_.erase(failed);
  for (Int& zero : zeros_) zero = in_lowest_terms(error * zero - value_in(state, zero) * pivot);
}

std::vector<Bool> Region::facts() const {
  if (is_empty_) return {!condition_};
  std::vector<Bool> all;
  for (const Int& zero : zeros_) all.push_back(zero == 0);
  for (const Bound& bound : bounds_) all.push_back(bound.form.term <= bound.limit);
  for (const Period& period : periods_) {
    if ((period.modulus > 1).is_true())
      all.push_back(floor_mod(period.term, period.modulus) ==
                    floor_mod(period.first, period.modulus));
  }
  all.insert(all.end(), templates_.conditions.begin(), templates_.conditions.end());
  for (Bool& fact : all) fact = implies(condition_, fact);
  std::erase_if(all, [](const Bool& fact) { return fact.is_true(); });
  return all;
}

}  // namespace everypath
