#include "solver/solver.h"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "solver/answer_cache.h"
#include "solver/knowledge/knowledge.h"
#include "solver/search/case_split.h"
#include "solver/search/enumeration.h"
#include "solver/search/sampling.h"
#include "solver/search/survey.h"
#include "solver/slice.h"
#include "solver/z3/backend.h"
#include "term/evaluation/evaluator.h"

namespace everypath {
namespace {

/// What makes Z3 slow enough that trying many values first is worth while.
constexpr unsigned kHardForZ3 = kHasFloat | kHasBitOperator | kHasNonlinear;

/// How many nodes may be evaluated in trying values.
struct Patience {
  std::size_t enumeration;
  std::size_t sampling;
};
constexpr Patience kBeforeZ3 = {1'000, 0};
constexpr Patience kBeforeZ3OnIntegers = {30'000, 3'000};
constexpr Patience kBeforeZ3OnFloats = {1'000'000, 100'000};
constexpr Patience kAfterZ3 = {5'000'000, 500'000};

Patience patience_before_z3(unsigned features) {
  if ((features & kHardForZ3) == 0) return kBeforeZ3;
  return (features & kHasFloat) != 0 ? kBeforeZ3OnFloats : kBeforeZ3OnIntegers;
}

Model overlaid(Model below, const Model& above) {
  for (const auto& [unknown, value] : above.assignments()) below.assign(unknown, value);
  return below;
}

}  // namespace

/// The deciders, from the cheapest to the dearest.
class Solver::Chain {
 public:
  Chain(Budget& budget, const SolverOptions& options, SolverStatistics& statistics)
      : budget_(budget), options_(options), statistics_(statistics) {}

  Knowledge& knowledge_of(const Path& path) {
    if (!knowledge_) knowledge_.emplace(options_);
    knowledge_->follow(path);
    return *knowledge_;
  }

  Answer check(const Path& path, const Bool& extra, Effort effort) {
    budget_.tick();
    if (extra.is_false()) return {Satisfiability::kUnsat};
    std::optional<Model> model = options_.last_model ? path.model() : std::nullopt;
    if (model && model->satisfies(extra)) return {Satisfiability::kSat, std::move(model)};

    const Knowledge::Supposition supposition(knowledge_of(path), extra);
    CaseSplit search(*knowledge_, options_, effort, budget_);
    switch (search.run()) {
      case CaseSplit::Finding::kModel:
        return {Satisfiability::kSat, search.model()};
      case CaseSplit::Finding::kNoModel:
        return {Satisfiability::kUnsat};
      case CaseSplit::Finding::kModelButForQuantifiers:
        if (effort <= Effort::kQuantifierFree) return {};
        break;
      case CaseSplit::Finding::kUndecided:
        if (effort == Effort::kCheap) return {};
        break;
    }
    return decide_in_slices(effort);
  }

 private:
  /// Solves only the facts that have to do with those that a candidate violates.
  Answer decide_in_slices(Effort effort) {
    Model model = knowledge_->candidate().model;
    if (!options_.slices || !model.is_finite())
      return decide(knowledge_->conjuncts(), model, effort);
    bool is_undecided = false;
    for (const auto& slice : slices_around(knowledge_->conjuncts(), violated_facts(model))) {
      Answer answer = decide(slice, model, effort);
      if (answer.status == Satisfiability::kUnsat) return answer;
      if (!answer.model) {
        is_undecided = true;
      } else if (answer.model->is_finite()) {
        model = overlaid(std::move(model), *answer.model);
      } else {
        return decide(knowledge_->conjuncts(), model, effort);
      }
    }
    return is_undecided ? Answer{} : Answer{Satisfiability::kSat, std::move(model)};
  }

  /// The newest first, as it is the likeliest to be impossible.
  [[nodiscard]] std::vector<Bool> violated_facts(const Model& model) const {
    const std::span<const Bool> facts = knowledge_->residue();
    Evaluator evaluator(model);
    std::vector<Bool> violated;
    std::copy_if(facts.rbegin(), facts.rend(), std::back_inserter(violated),
                 [&](const Bool& fact) { return !evaluator.satisfies(fact); });
    return violated;
  }

  Answer decide(std::span<const Bool> facts, const Model& near, Effort effort) {
    if (facts.empty()) return {Satisfiability::kSat, near};
    if (!options_.cache) return solve(facts, near, effort);
    if (std::optional<Answer> known = cache_.find(facts, effort)) return *std::move(known);
    Answer answer = solve(facts, near, effort);
    cache_.remember(facts, effort, answer);
    return answer;
  }

  Answer solve(std::span<const Bool> facts, const Model& near, Effort effort) {
    Answer answer = try_values(facts, near, patience_before_z3(features_of_all(facts)));
    if (answer.status != Satisfiability::kUnknown) return answer;

    ++statistics_.z3_queries;
    if (!z3_) z3_.emplace(budget_);
    answer =
        z3_->decide(facts, effort, [&](const Int& term) { return knowledge_->interval_of(term); });
    statistics_.z3_work_in_vain = z3_->work_in_vain();
    const bool is_final =
        answer.status != Satisfiability::kUnknown || effort == Effort::kQuantifierFree;
    return is_final ? answer : try_values(facts, near, kAfterZ3);
  }

  Answer try_values(std::span<const Bool> facts, const Model& near, const Patience& patience) {
    if ((features_of_all(facts) & kHasBinder) != 0) return {};
    if (options_.enumeration) {
      Answer answer = enumerate(facts, *knowledge_, patience.enumeration, budget_);
      if (answer.status != Satisfiability::kUnknown) return answer;
    }
    if (!options_.sampling || patience.sampling == 0) return {};
    std::optional<Model> model = sample(facts, near, *knowledge_, patience.sampling, budget_);
    return model ? Answer{Satisfiability::kSat, std::move(model)} : Answer{};
  }

  Budget& budget_;
  SolverOptions options_;
  SolverStatistics& statistics_;
  std::optional<Knowledge> knowledge_;
  AnswerCache cache_;
  std::optional<Z3Backend> z3_;
};

// Queries build terms in the store, which they reach through their operands. It must outlive them.
Solver::Solver(TermStore& /*store*/, Budget& budget, SolverOptions options)
    : chain_(std::make_unique<Chain>(budget, options, statistics_)) {}

Solver::~Solver() = default;

std::optional<bool> Solver::known(const Path& path, const Bool& condition) {
  if (condition.is_constant()) return condition.known();
  return chain_->knowledge_of(path).truth_of(condition);
}

Interval Solver::bounds(const Path& path, const Int& value) {
  if (value.is_constant()) return range_of(value);
  return chain_->knowledge_of(path).interval_of(value);
}

Answer Solver::check(const Path& path, const Bool& extra, Effort effort) {
  ++statistics_.queries;
  return chain_->check(path, extra, effort);
}

}  // namespace everypath
