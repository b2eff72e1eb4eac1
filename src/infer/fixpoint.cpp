#include "infer/fixpoint.h"

#include <algorithm>
#include <map>
#include <random>
#include <utility>

#include "infer/hints.h"
#include "support/ranges.h"

namespace everypath {
namespace {

constexpr std::size_t kMostQueries = 1'500;
/// One guess that the solver cannot settle counts twice: among the others, and then alone.
constexpr std::size_t kMostUndecided = 2;
constexpr unsigned kSeedRuns = 10;
constexpr unsigned kStepsOfASeedRun = 12;
constexpr unsigned kLargestSeed = 11;

/// The values that the scalar quantities have at `use` under `model`.
Model state_at(const Predicate& predicate, const Use& use, const Model& model) {
  Evaluator evaluator(model);
  std::vector<Model::Assignment> values;
  for (const Term& quantity : predicate.quantities) {
    if (is_item(quantity)) continue;
    if (std::optional<Term> value = evaluator.evaluate(use.observation.value_of(quantity)))
      values.push_back({quantity, *std::move(value)});
  }
  return Model(std::move(values));
}

Bool is_in_state(const Use& use, const Model& state) {
  Bool all = true;
  for (const auto& [quantity, value] : state.assignments()) {
    const Term& held = use.observation.value_of(quantity);
    all = all &&
          (value.sort() == Sort::kBool ? iff(Bool(held), Bool(value)) : Int(held) == Int(value));
  }
  return all;
}

}  // namespace

Fixpoint::Fixpoint(Solver& solver, const HornSystem& system, const Solution& known,
                   std::vector<Conjecture> guesses, bool with_hard_facts)
    : solver_(solver),
      system_(system),
      known_(known),
      guesses_(std::move(guesses)),
      with_hard_facts_(with_hard_facts),
      assumed_(known),
      abandoned_(known.size()),
      is_settled_(system.steps.size()) {
  for (std::size_t predicate = 0; predicate < known.size(); ++predicate) refresh(predicate);
}

void Fixpoint::refresh(std::size_t predicate) {
  std::vector<Bool>& facts = assumed_[predicate] = known_[predicate];
  TermSet passed_over = abandoned_[predicate];
  passed_over.insert(facts.begin(), facts.end());
  // A fact that plainly follows from those before it would only make each query larger.
  Path so_far;
  for (const Bool& fact : facts) so_far = is_hard(fact) ? so_far : so_far.with(fact);
  for (const Region& region : guesses_[predicate].regions) {
    for (const Bool& fact : region.facts()) {
      if (!passed_over.insert(fact).second || solver_.known(so_far, fact) == true) continue;
      facts.push_back(fact);
      so_far = so_far.with(fact);
    }
  }
  for (const Bool& fact : guesses_[predicate].candidates) {
    if (passed_over.insert(fact).second) facts.push_back(fact);
  }
}

std::vector<Bool> Fixpoint::guessed_facts(std::size_t predicate) const {
  return {assumed_[predicate].begin() + std::ssize(known_[predicate]), assumed_[predicate].end()};
}

void Fixpoint::learn(const Use& use, const Model& model) {
  Conjecture& guess = guesses_[use.predicate];
  const Model state = state_at(system_.predicates[use.predicate], use, model);
  Evaluator in_state(state);
  for (Region& region : guess.regions) region.include(in_state);
  Evaluator on_path(model);
  std::erase_if(guess.candidates, [&](const Bool& candidate) {
    return on_path.satisfies(!use.observation.instance_of(candidate));
  });
  refresh(use.predicate);
}

void Fixpoint::seed_from_runs() {
  std::mt19937 random;
  for (unsigned run = 0; run < kSeedRuns; ++run) {
    std::map<std::size_t, Model> latest;
    std::optional<std::size_t> place;
    const auto take = [&](const HornClause& step) {
      if (step.premises.empty() ? place.has_value() : place != step.premises.back()->predicate)
        return false;
      Path path = assuming(step, known_, false);
      for (const Use* premise : step.premises) {
        if (!latest.contains(premise->predicate)) return false;
        path = path.with(is_in_state(*premise, latest[premise->predicate]));
      }
      const Use& next = *step.conclusion;
      const Predicate& predicate = system_.predicates[next.predicate];
      std::vector<Bool> wishes;
      for (const Int& number : place ? std::vector<Int>() : numbers_of(predicate))
        wishes.push_back(Int(next.observation.value_of(number)) == 1 + random() % kLargestSeed);
      const std::optional<Model> model = solver_.prefer(path, wishes);
      if (!model) return false;
      learn(next, *model);
      place = next.predicate;
      latest[next.predicate] = state_at(predicate, next, *model);
      return true;
    };
    std::vector<HornClause> steps = system_.steps;
    for (unsigned taken = 0; taken < kStepsOfASeedRun && !steps.empty(); ++taken) {
      std::ranges::rotate(steps,
                          steps.begin() + static_cast<std::ptrdiff_t>(random() % steps.size()));
      if (std::ranges::none_of(steps, take)) break;
    }
  }
}

Effort Fixpoint::effort() const {
  return with_hard_facts_ ? Effort::kFull : Effort::kQuantifierFree;
}

bool Fixpoint::is_spent() const { return queries_ > kMostQueries || undecided_ > kMostUndecided; }

Fixpoint::Outcome Fixpoint::examine(const HornClause& step) {
  const Use& use = *step.conclusion;
  std::vector<Bool> singles;
  std::vector<Bool> plain;
  for (const Bool& fact : guessed_facts(use.predicate))
    (is_hard(fact) ? singles : plain).push_back(fact);
  const Path path = assuming(step, assumed_, with_hard_facts_);
  ++queries_;
  const Answer answer =
      solver_.check(path, !use.observation.instance_of(conjunction(plain)), effort());
  if (answer.model) {
    learn(use, *answer.model);
    return Outcome::kWeakened;
  }
  if (answer.status == Satisfiability::kUnknown) {
    ++undecided_;
    singles.insert(singles.begin(), plain.begin(), plain.end());
  }
  return examine_singly(step, path, singles);
}

Fixpoint::Outcome Fixpoint::examine_singly(const HornClause& step, const Path& path,
                                           const std::vector<Bool>& facts) {
  const Use& use = *step.conclusion;
  for (const Bool& fact : facts) {
    ++queries_;
    const Answer answer = solver_.check(path, !use.observation.instance_of(fact), effort());
    if (answer.status == Satisfiability::kUnsat) continue;
    abandoned_[use.predicate].insert(fact);
    if (answer.model) {
      learn(use, *answer.model);
    } else {
      ++undecided_;
      refresh(use.predicate);
    }
    return Outcome::kWeakened;
  }
  return Outcome::kHolds;
}

bool Fixpoint::advance(std::uint64_t z3_queries) {
  const std::vector<HornClause>& steps = system_.steps;
  const std::uint64_t until = solver_.statistics().z3_queries + z3_queries;
  // Earlier steps go first, so that the guesses meet the states on entry before they are assumed.
  for (std::size_t at = 0; at < steps.size() && !is_spent();) {
    if (solver_.statistics().z3_queries >= until) return false;
    if (is_settled_[at] || examine(steps[at]) == Outcome::kHolds) {
      is_settled_[at++] = true;
      continue;
    }
    const std::size_t weakened = steps[at].conclusion->predicate;
    for (std::size_t other = steps.size(); other-- > 0;) {
      if (!contains(steps[other].premises, weakened, &Use::predicate)) continue;
      is_settled_[other] = false;
      at = std::min(at, other);
    }
  }
  return true;
}

std::optional<Solution> Fixpoint::solution() const {
  if (contains(is_settled_, false)) return std::nullopt;
  Solution found;
  for (std::size_t predicate = 0; predicate < known_.size(); ++predicate)
    found.push_back(guessed_facts(predicate));
  return found;
}

}  // namespace everypath
