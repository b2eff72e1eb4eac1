#include "solver/solver.h"

#include <utility>
#include <vector>

#include "solver/answer_cache.h"
#include "solver/case_split.h"
#include "solver/enumeration.h"
#include "solver/knowledge.h"
#include "solver/slice.h"
#include "solver/z3/backend.h"

namespace everypath {
namespace {

// How many nodes an enumeration may evaluate: before Z3, before Z3 on facts that it is slow on, and
// after Z3 has failed.
constexpr std::size_t kBriefEnumeration = 2'000;
constexpr std::size_t kLongEnumeration = 300'000;
constexpr std::size_t kLastEnumeration = 6'000'000;

unsigned features_of_all(std::span<const Bool> facts) {
  unsigned features = 0;
  for (const Bool& fact : facts) features |= features_of(fact);
  return features;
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
      : budget_(budget), options_(options), statistics_(statistics), knowledge_(options) {}

  Knowledge& knowledge_of(const Path& path) {
    knowledge_.follow(path);
    return knowledge_;
  }

  Answer check(const Path& path, const Bool& extra, Effort effort) {
    budget_.tick();
    if (extra.is_false()) return {Satisfiability::kUnsat};
    std::optional<Model> model = options_.last_model ? path.model() : std::nullopt;
    if (model && model->satisfies(extra)) return {Satisfiability::kSat, std::move(model)};

    const Knowledge::Supposition supposition(knowledge_of(path), extra);
    CaseSplit search(knowledge_, options_, budget_);
    switch (options_.case_splits || knowledge_.is_contradictory()
                ? search.run()
                : CaseSplit::Finding::kUndecided) {
      case CaseSplit::Finding::kModel:
        return {Satisfiability::kSat, search.model()};
      case CaseSplit::Finding::kNoModel:
        return {Satisfiability::kUnsat};
      case CaseSplit::Finding::kModelButForQuantifiers:
        if (effort == Effort::kQuantifierFree) return {};
        break;
      case CaseSplit::Finding::kUndecided:
        break;
    }
    return decide_in_slices(effort);
  }

 private:
  /// Solves only the facts that have to do with those that a candidate violates.
  Answer decide_in_slices(Effort effort) {
    const Model candidate = knowledge_.candidate().model;
    if (options_.slices && candidate.is_finite()) {
      std::vector<Bool> violated;
      for (const Bool& fact : knowledge_.residue()) {
        if (!candidate.satisfies(fact)) violated.push_back(fact);
      }
      if (violated.empty()) return {Satisfiability::kSat, candidate};
      const std::vector<Bool> slice = slice_around(knowledge_.conjuncts(), violated);
      Answer answer = decide(slice, effort);
      if (!answer.model) return answer;
      if (answer.model->is_finite()) return {answer.status, overlaid(candidate, *answer.model)};
      if (slice.size() == knowledge_.conjuncts().size()) return answer;
    }
    return decide(knowledge_.conjuncts(), effort);
  }

  Answer decide(std::span<const Bool> facts, Effort effort) {
    if (!options_.cache) return solve(facts, effort);
    if (std::optional<Answer> known = cache_.find(facts, effort)) return *std::move(known);
    Answer answer = solve(facts, effort);
    cache_.remember(facts, effort, answer);
    return answer;
  }

  Answer solve(std::span<const Bool> facts, Effort effort) {
    const bool is_hard = (features_of_all(facts) & (kHasFloat | kHasBitOperator)) != 0;
    Answer answer = try_values(facts, is_hard ? kLongEnumeration : kBriefEnumeration);
    if (answer.status != Satisfiability::kUnknown) return answer;

    ++statistics_.z3_queries;
    if (!z3_) z3_.emplace(budget_);
    answer =
        z3_->decide(facts, effort, [&](const Int& term) { return knowledge_.interval_of(term); });
    if (answer.status != Satisfiability::kUnknown) return answer;
    return try_values(facts, kLastEnumeration);
  }

  Answer try_values(std::span<const Bool> facts, std::size_t work) {
    return options_.enumeration ? enumerate(facts, knowledge_, work, budget_) : Answer{};
  }

  Budget& budget_;
  SolverOptions options_;
  SolverStatistics& statistics_;
  Knowledge knowledge_;
  AnswerCache cache_;
  std::optional<Z3Backend> z3_;
};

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
