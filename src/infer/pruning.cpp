#include "infer/pruning.h"

#include <algorithm>
#include <optional>

#include "term/evaluation/evaluator.h"

namespace everypath {
namespace {

/// Each try at dropping a fact costs a query for each clause.
constexpr std::size_t kMostFactsToDrop = 16;

class Pruner {
 public:
  Pruner(Solver& solver, const HornSystem& system, const Solution& whole)
      : solver_(solver), system_(system), whole_(whole), kept_(whole.size()) {
    for (std::vector<Bool>& facts : whole_) std::ranges::stable_sort(facts, {}, weight_of);
  }

  Solution run() {
    // From nothing, each counterexample calls for a fact that excludes it.
    while (const std::optional<Gap> gap = find_gap()) {
      if (!close(*gap)) return whole_;
    }
    drop_spare_facts();
    return kept_;
  }

 private:
  struct Gap {
    const HornClause* clause;
    std::optional<Model> model;
  };

  /// Equalities say the most, and implications and quantifiers are the hardest to read.
  static int weight_of(const Bool& fact) {
    if (is_hard(fact)) return 3;
    if (disjuncts_of(fact).size() > 1) return 2;
    return op_of(fact) == Op::kEqual ? 0 : 1;
  }

  std::optional<Gap> gap_in(const HornClause& clause, const Bool& wanted) {
    if (wanted.is_true()) return std::nullopt;
    const Path path = assuming(clause, kept_);
    const bool is_plain =
        !is_hard(wanted) && std::ranges::none_of(path.facts(), is_hard, &Fact::condition);
    Answer answer =
        solver_.check(path, !wanted, is_plain ? Effort::kQuantifierFree : Effort::kFull);
    if (answer.status == Satisfiability::kUnsat) return std::nullopt;
    return Gap{&clause, std::move(answer.model)};
  }

  std::optional<Gap> find_gap() {
    for (const Goal& goal : system_.goals) {
      if (std::optional<Gap> gap = gap_in(goal.clause, false)) return gap;
    }
    for (const HornClause& step : system_.steps) {
      for (const Bool& fact : kept_[step.conclusion->predicate]) {
        if (std::optional<Gap> gap = gap_in(step, step.conclusion->observation.instance_of(fact)))
          return gap;
      }
    }
    return std::nullopt;
  }

  bool close(const Gap& gap) {
    if (!gap.model) return false;
    Evaluator evaluator(*gap.model);
    for (auto premise = gap.clause->premises.rbegin(); premise != gap.clause->premises.rend();
         ++premise) {
      std::vector<Bool>& kept = kept_[(*premise)->predicate];
      for (const Bool& fact : whole_[(*premise)->predicate]) {
        if (!evaluator.satisfies(!(*premise)->observation.instance_of(fact))) continue;
        kept.push_back(fact);
        return true;
      }
    }
    return false;
  }

  void drop_spare_facts() {
    std::size_t tries = 0;
    for (std::vector<Bool>& facts : kept_) {
      for (std::size_t at = 0; at < facts.size() && tries < kMostFactsToDrop; ++tries) {
        const std::vector<Bool> before = facts;
        facts.erase(facts.begin() + static_cast<std::ptrdiff_t>(at));
        if (!find_gap()) continue;
        facts = before;
        ++at;
      }
    }
  }

  Solver& solver_;
  const HornSystem& system_;
  Solution whole_;
  Solution kept_;
};

}  // namespace

Solution prune(Solver& solver, const HornSystem& system, const Solution& solution) {
  return Pruner(solver, system, solution).run();
}

}  // namespace everypath
