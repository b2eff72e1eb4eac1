#include "infer/candidates.h"

#include <algorithm>

#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

constexpr std::size_t kMostProducts = 10;

/// Collects the upper bounds to try, with one entry for each term.
class BoundTemplates {
 public:
  /// Tries each limit above and below `term`.
  void add(const Int& term, const std::vector<Int>& limits) {
    for (const Int& limit : limits) {
      add_upper(term, limit);
      add_upper(-term, -limit);
    }
  }
  std::vector<Templates::Bounded> take() { return std::move(all_); }

 private:
  void add_upper(const Int& term, const Int& limit) {
    const auto [place, is_new] = places_.emplace(term, all_.size());
    if (is_new) all_.push_back({term});
    std::vector<Int>& limits = all_[place->second].limits;
    const auto next =
        std::ranges::find_if(limits, [&](const Int& each) { return (limit <= each).is_true(); });
    if (next == limits.end() || !same(*next, limit)) limits.insert(next, limit);
  }

  std::vector<Templates::Bounded> all_;
  TermMap<std::size_t> places_;
};

bool is_nonlinear(const Term& term) { return (features_of(term) & kHasNonlinear) != 0; }

bool mentions_any(const Term& term, const std::vector<Int>& quantities) {
  return std::ranges::any_of(quantities, [&](const Int& each) { return occurs_in(each, term); });
}

/// A comparison is true up to its constant, so the states at its edge lie at that or one above.
std::vector<Int> limits_around(const Bool& comparison) {
  const Int constant(operands_of(comparison)[1]);
  return {constant - 1, constant, constant + 1, constant + 2};
}

std::vector<Int> constants_of(const Hints& hints) {
  std::vector<Int> constants = {-1, 0, 1};
  for (const Bool& comparison : hints.comparisons) {
    const Int constant(operands_of(comparison)[1]);
    constants.insert(constants.end(), {constant - 1, constant, -constant, 1 - constant});
  }
  return constants;
}

std::vector<Int> product_terms(const Predicate& predicate, const Hints& hints, Richness richness) {
  if (richness < Richness::kProducts) return {};
  const std::vector<Int> counters = counters_of(predicate);
  std::vector<Int> products = hints.products;
  for (const Int& number : numbers_of(predicate)) {
    for (const Int& counter : counters) {
      if (richness == Richness::kPolynomial) add_new(products, number * counter);
      const auto compares_them = [&](const Bool& each) {
        return !is_nonlinear(each) && occurs_in(number, each) && occurs_in(counter, each);
      };
      if (predicate.changing.contains(number) ||
          std::ranges::none_of(hints.comparisons, compares_them))
        continue;
      for (const Int& product : hints.products)
        add_new(products, Int(substitute(product, number, counter)));
    }
  }
  if (products.size() > kMostProducts) products.resize(kMostProducts);
  return products;
}

}  // namespace

Templates numeric_templates(const Predicate& predicate, const Hints& hints, Richness richness) {
  const std::vector<Int> numbers = numbers_of(predicate);
  const std::vector<Int> counters = counters_of(predicate);
  const bool is_octagonal = richness == Richness::kOctagonal;
  const std::vector<Int> near_zero = {-1, 0, 1};
  const std::vector<Int> limits = is_octagonal ? constants_of(hints) : near_zero;

  Templates templates{.terms = numbers};
  for (const Int& product : product_terms(predicate, hints, richness))
    templates.terms.push_back(product);
  if (is_octagonal) templates.periodic = counters;
  for (const Term& quantity : predicate.quantities) {
    if (quantity.sort() == Sort::kBool)
      templates.conditions.insert(templates.conditions.end(), {Bool(quantity), !Bool(quantity)});
  }

  BoundTemplates bounds;
  for (const Int& number : numbers) {
    bounds.add(number, limits);
    const auto start = hints.starts.find(number);
    if (start == hints.starts.end()) continue;
    if (start->second.is_constant()) bounds.add(number, {start->second});
    if (!start->second.is_constant() && !is_nonlinear(start->second))
      bounds.add(number - start->second, {0});
  }
  for (const Bool& comparison : hints.comparisons) {
    if (!mentions_any(comparison, counters) ||
        (is_nonlinear(comparison) && richness < Richness::kProducts))
      continue;
    bounds.add(Int(operands_of(comparison)[0]), limits_around(comparison));
    if (op_of(comparison) == Op::kEqual) templates.conditions.push_back(!comparison);
  }
  for (const Int& counter : counters) {
    for (const Int& other : numbers) {
      if (same(counter, other)) break;
      bounds.add(counter - other, limits);
      if (is_octagonal) bounds.add(counter + other, limits);
    }
    if (richness < Richness::kPolynomial) continue;
    for (const Int& product : hints.products) {
      if (!occurs_in(counter, product)) bounds.add(counter - product, {0});
    }
  }
  templates.bounded = bounds.take();
  return templates;
}

std::vector<Bool> phase_conditions(const Predicate& predicate, const Hints& hints) {
  const std::vector<Int> counters = counters_of(predicate);
  std::vector<Bool> conditions;
  for (const Term& quantity : predicate.quantities) {
    if (quantity.sort() == Sort::kBool) add_new(conditions, Bool(quantity));
  }
  std::vector<Bool> at_start;
  for (const Int& counter : counters) {
    if (hints.starts.contains(counter)) at_start.push_back(counter == hints.starts.at(counter));
  }
  std::vector<Bool> tested = hints.comparisons;
  std::erase_if(tested, is_nonlinear);
  std::ranges::stable_partition(tested,
                                [&](const Bool& each) { return mentions_any(each, counters); });
  for (std::size_t at = 0; at < std::max(at_start.size(), tested.size()); ++at) {
    if (at < tested.size()) add_new(conditions, tested[at]);
    if (at < at_start.size()) add_new(conditions, at_start[at]);
  }
  return conditions;
}

}  // namespace everypath
