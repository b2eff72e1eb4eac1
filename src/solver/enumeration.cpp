#include "solver/enumeration.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "solver/unknowns.h"

namespace everypath {
namespace {

constexpr std::int64_t kMaxPeriod = 1 << 20;
/// How many values are tried of an unknown that has too many.
constexpr std::int64_t kSampleSize = 160;

/// Consecutive values of one unknown.
struct Domain {
  Term unknown;
  Int first;
  /// Nothing if there are more than can be counted.
  std::optional<std::int64_t> count;

  [[nodiscard]] Term value_at(std::int64_t offset) const {
    if (unknown.sort() == Sort::kBool) return Bool(offset != 0);
    return first + offset;
  }
};

/// A step by which every integer unknown can move without changing any fact, because each occurs
/// only in linear terms that are reduced modulo constants.
std::optional<std::int64_t> common_period(std::span<const Term> facts) {
  std::optional<std::int64_t> period = 1;
  visit_subterms(facts, [&](const Term& part) {
    if (is_unknown(part) && part.sort() == Sort::kInt) period.reset();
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

Domain domain_of(const Term& unknown, const Knowledge& knowledge,
                 std::optional<std::int64_t> period) {
  if (unknown.sort() == Sort::kBool) return {unknown, 0, 2};
  const Interval bounds = knowledge.interval_of(Int(unknown));
  std::optional<std::int64_t> count;
  if (bounds.lower && bounds.upper) count = (Int(*bounds.upper) - *bounds.lower + 1).small();
  if (period && (!count || *count > *period)) count = period;

  Int first = bounds.nearest_to_zero();
  if (bounds.upper) first = min(first, Int(*bounds.upper) - count.value_or(kSampleSize) + 1);
  if (bounds.lower) first = max(first, *bounds.lower);
  return {unknown, first, count};
}

/// Moves to the next combination of values. Returns false after the last.
bool advance(std::span<const Domain> domains, std::vector<std::int64_t>& offsets, Model& model) {
  for (std::size_t at = 0; at < domains.size(); ++at) {
    offsets[at] = (offsets[at] + 1) % domains[at].count.value_or(kSampleSize);
    model.assign(domains[at].unknown, domains[at].value_at(offsets[at]));
    if (offsets[at] != 0) return true;
  }
  return false;
}

Answer try_all(std::span<const Bool> facts, std::span<const Domain> domains, std::size_t rounds,
               Budget& budget) {
  Model model;
  for (const Domain& domain : domains) model.assign(domain.unknown, domain.value_at(0));
  std::vector<std::int64_t> offsets(domains.size());
  bool is_exhaustive =
      std::ranges::all_of(domains, [](const Domain& d) { return d.count.has_value(); });
  do {
    if (rounds-- == 0) return {};
    budget.tick();
    Bool value = true;
    for (auto fact = facts.rbegin(); fact != facts.rend() && value.is_true(); ++fact) {
      value = model.evaluate(*fact);
    }
    if (value.is_true()) return {Satisfiability::kSat, model};
    is_exhaustive = is_exhaustive && value.is_false();
  } while (advance(domains, offsets, model));
  return {is_exhaustive ? Satisfiability::kUnsat : Satisfiability::kUnknown};
}

}  // namespace

Answer enumerate(std::span<const Bool> facts, const Knowledge& knowledge, std::size_t work,
                 Budget& budget) {
  const std::vector<Term> terms(facts.begin(), facts.end());
  std::size_t cost = 1;
  for (const Term& fact : terms) {
    if ((features_of(fact) & (kHasQuantifier | kHasSumOver)) != 0) return {};
    cost += size_of(fact);
  }
  if (cost > work) return {};
  const std::size_t rounds = work / cost;
  const std::optional<std::int64_t> period = common_period(terms);

  std::vector<Domain> domains;
  double combinations = 1;
  for (const Term& unknown : applications_in(terms)) {
    if (!is_unknown(unknown) || unknown.sort() == Sort::kFloat) return {};
    domains.push_back(domain_of(unknown, knowledge, period));
    combinations *= static_cast<double>(domains.back().count.value_or(INT64_MAX));
  }
  if (combinations <= static_cast<double>(rounds)) return try_all(facts, domains, rounds, budget);
  if (domains.size() > 1) return {};
  return try_all(facts, domains, std::min<std::size_t>(rounds, kSampleSize), budget);
}

}  // namespace everypath
