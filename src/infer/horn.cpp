#include "infer/horn.h"

#include <algorithm>

namespace everypath {
namespace {

/// The cost of inference grows with the square of this.
constexpr std::size_t kMostQuantities = 20;

/// Those that all the uses have, but for the ones that tell nothing new.
std::vector<Term> common_quantities(const std::vector<const Observation*>& seen) {
  const auto everywhere = [&](const auto& test) { return std::ranges::all_of(seen, test); };
  std::vector<Term> common;
  for (const Term& quantity : seen[0]->quantities()) {
    if (!everywhere([&](const Observation* at) { return at->has(quantity); })) continue;
    const Term& first = seen[0]->value_of(quantity);
    const auto is_twin = [&](const Term& other) {
      // Equal lengths are both kept, since each goes with the items of its sequence.
      const bool is_length = symbol_of(quantity).spec().lower.has_value();
      return !is_length && everywhere([&](const Observation* at) {
        return same(at->value_of(quantity), at->value_of(other));
      });
    };
    const bool is_settled_truth =
        first.sort() == Sort::kBool && first.is_constant() &&
        everywhere([&](const Observation* at) { return same(at->value_of(quantity), first); });
    if (!is_settled_truth && std::ranges::none_of(common, is_twin)) common.push_back(quantity);
  }
  return common;
}

}  // namespace

void HornSystem::choose_quantities() {
  for (std::size_t number = 0; number < predicates.size(); ++number) {
    Predicate& predicate = predicates[number];
    std::vector<const Observation*> seen;
    for (const Use& use : uses) {
      if (use.predicate == number) seen.push_back(&use.observation);
    }
    std::vector<Term>& quantities = predicate.quantities = common_quantities(seen);
    for (const HornClause& step : steps) {
      if (step.conclusion->predicate != number) continue;
      for (const Use* premise : step.premises) {
        if (premise->predicate != number) continue;
        for (const Term& quantity : quantities) {
          if (!same(premise->observation.value_of(quantity),
                    step.conclusion->observation.value_of(quantity)))
            predicate.changing.insert(quantity);
        }
      }
    }
    if (!predicate.unknown.loop) predicate.changing.insert(quantities.begin(), quantities.end());
    std::ranges::stable_partition(
        quantities, [&](const Term& each) { return !predicate.changing.contains(each); });
    if (quantities.size() > kMostQuantities)
      quantities.erase(quantities.begin(), quantities.end() - kMostQuantities);
  }
}

bool is_hard(const Term& fact) {
  return (features_of(fact) & (kHasQuantifier | kHasSumOver | kHasFloat)) != 0;
}

Path assuming(const HornClause& clause, const Solution& solution, bool with_hard_facts) {
  Path path = clause.path;
  if (const std::vector<Fact> facts = path.facts();
      !with_hard_facts && std::ranges::any_of(facts, is_hard, &Fact::condition)) {
    path = {};
    for (const Fact& fact : facts) {
      for (const Bool& part : conjuncts_of(fact.condition)) {
        if (!is_hard(part)) path = path.with(part, fact.role);
      }
    }
  }
  for (const Use* premise : clause.premises) {
    for (const Bool& formula : solution[premise->predicate]) {
      if (with_hard_facts || !is_hard(formula))
        path = path.with(premise->observation.instance_of(formula), Role::kAssumption);
    }
  }
  return path;
}

}  // namespace everypath
