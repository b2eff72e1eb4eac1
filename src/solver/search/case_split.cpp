#include "solver/search/case_split.h"

#include <algorithm>
#include <utility>

#include "solver/search/bisection.h"
#include "solver/search/instantiation.h"
#include "solver/search/repair.h"
#include "solver/search/survey.h"
#include "solver/search/sweep.h"
#include "solver/search/tree_cases.h"
#include "term/evaluation/evaluator.h"
#include "term/rewriting/straighten.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

/// What the search may spend, in evaluated nodes, and how much more for each fact it must check.
constexpr std::size_t kSearchWork = 12'000;
constexpr std::size_t kSearchWorkPerFact = 40;
constexpr int kMaxNestedCases = 100;
/// Larger facts are not taken apart one `select` at a time.
constexpr std::size_t kMaxSplitSize = 400;
/// Enough to cross the largest Unicode table, and far less for anything else.
constexpr int kTableSweepSteps = 4'000;
constexpr int kSweepSteps = 120;
// What a sweep, an instance and supposing a case cost, in evaluated nodes.
constexpr std::size_t kSweepWork = 400;
constexpr std::size_t kInstanceWork = 400;
constexpr std::size_t kCaseWork = 40;

bool is_quantifier(const Bool& conjunct) { return is_binder(op_of(Literal(conjunct).atom)); }

bool is_small_and_plain(const Bool& fact) {
  return size_of(fact) <= kMaxSplitSize && (features_of(fact) & kHasBinder) == 0;
}

bool is_tangled(const Bool& fact) {
  return size_of(fact) > kMaxSplitSize &&
         (features_of(fact) & (kHasSelect | kHasBinder)) == kHasSelect;
}

std::vector<Bool> cases_of_select(const Bool& conjunct, const Model& model) {
  std::optional<Term> choice;
  visit_subterms(conjunct, [&](const Term& part) {
    if (!choice && op_of(part) == Op::kSelect) choice = part;
    return !choice && (features_of(part) & kHasSelect) != 0 && !is_binder(op_of(part));
  });
  if (!choice) return {};
  const std::span<const Term> parts = operands_of(*choice);
  const Bool condition(parts[0]);
  std::vector cases = {condition && Bool(substitute(conjunct, *choice, parts[1])),
                       !condition && Bool(substitute(conjunct, *choice, parts[2]))};
  if (!model.satisfies(condition)) std::swap(cases[0], cases[1]);
  return cases;
}

/// Simpler conditions of which one holds exactly when `conjunct` does; none if there are none.
std::vector<Bool> cases_of(const Bool& conjunct, const Model& model) {
  const Literal literal(conjunct);
  const std::span<const Term> parts = operands_of(literal.atom);
  const Op op = op_of(literal.atom);
  if (op == Op::kAnd) return disjuncts_of(conjunct);
  if (op == Op::kIff) {
    const Bool left(parts[0]);
    const Bool right = literal.holds ? Bool(parts[1]) : !Bool(parts[1]);
    return {left && right, !left && !right};
  }
  if (size_of(conjunct) > kMaxSplitSize) return {};
  if ((features_of(conjunct) & kHasSelect) != 0) return cases_of_select(conjunct, model);
  if (op != Op::kEqual || literal.holds) return {};
  std::vector cases = {Int(parts[0]) > Int(parts[1]), Int(parts[0]) < Int(parts[1])};
  const auto is_no_simpler = [&](const Bool& other) { return same(other, conjunct); };
  return std::ranges::any_of(cases, is_no_simpler) ? std::vector<Bool>() : cases;
}

/// Two applications of a function have different arguments, or else the same value.
std::vector<Bool> cases_of_clash(const Int& one, const Int& other) {
  Bool same_arguments = true;
  for (std::size_t at = 0; at < operands_of(one).size(); ++at) {
    same_arguments = same_arguments && Int(operands_of(one)[at]) == Int(operands_of(other)[at]);
  }
  return {!same_arguments, same_arguments && one == other};
}

}  // namespace

CaseSplit::CaseSplit(Knowledge& knowledge, const SolverOptions& options, Effort effort,
                     Budget& budget)
    : knowledge_(knowledge),
      options_(options),
      effort_(effort),
      budget_(budget),
      work_left_(static_cast<std::ptrdiff_t>(kSearchWork +
                                             kSearchWorkPerFact * knowledge.residue().size())) {}

CaseSplit::Finding CaseSplit::run() {
  if (knowledge_.is_contradictory()) return Finding::kNoModel;
  if (!options_.case_splits) return Finding::kUndecided;
  const auto [model, clash] = knowledge_.candidate();
  const std::optional<Bool> violated = violated_fact(model);
  if (!violated) return try_instances(model);
  if (depth_ == kMaxNestedCases) return Finding::kUndecided;
  if (const std::vector<Bool> cases = cases_of(*violated, model); !cases.empty()) {
    return try_cases(cases, true);
  }
  if (knowledge_.refutes(*violated)) return Finding::kNoModel;
  if (is_tangled(*violated)) return try_ways_through(*violated, model);
  if (clash) {
    const std::vector<Bool> cases = cases_of_clash(clash->first, clash->second);
    const auto is_settled = [&](const Bool& one) { return knowledge_.truth_of(one) == true; };
    if (std::ranges::none_of(cases, is_settled)) return try_cases(cases, true);
  }
  return try_guesses(*violated, model);
}

std::optional<Bool> CaseSplit::violated_fact(const Model& model) {
  const std::span<const Bool> facts = knowledge_.watched();
  Evaluator evaluator(model);
  for (auto fact = facts.rbegin(); fact != facts.rend(); ++fact) {
    if (is_quantifier(*fact)) continue;
    // One pass over the facts is free, as any other decider would need it too.
    if (depth_ > 1) is_spent(std::min(size_of(*fact), kMaxSplitSize));
    if (!evaluator.satisfies(*fact)) return *fact;
  }
  return knowledge_.nogoods().violated_by(model);
}

CaseSplit::Finding CaseSplit::try_ways_through(const Bool& violated, const Model& model) {
  if (is_spent(kMaxSplitSize)) return Finding::kUndecided;
  std::optional<Cases> cases = cases_of_tree(violated, knowledge_, budget_);
  if (!cases && options_.sweep && !std::exchange(has_bisected_, true))
    cases = cases_by_bisection(violated, knowledge_, budget_);
  if (cases) return try_cases(cases->conditions, cases->are_exhaustive);
  const std::optional<Bool> straight = options_.repair ? straighten(violated, model) : std::nullopt;
  return straight ? try_cases({*straight}, false) : Finding::kUndecided;
}

CaseSplit::Finding CaseSplit::try_cases(const std::vector<Bool>& cases, bool are_exhaustive) {
  Finding result = are_exhaustive ? Finding::kNoModel : Finding::kUndecided;
  for (const Bool& one : cases) {
    budget_.tick();
    if (is_spent(kCaseWork + std::min(size_of(one), kMaxSplitSize))) return Finding::kUndecided;
    const Knowledge::Supposition supposition(knowledge_, one);
    ++depth_;
    const Finding finding = run();
    --depth_;
    if (finding == Finding::kModel || finding == Finding::kModelButForQuantifiers) return finding;
    if (finding == Finding::kUndecided) result = finding;
  }
  return result;
}

CaseSplit::Finding CaseSplit::try_instances(const Model& model) {
  const std::span<const Bool> facts = knowledge_.watched();
  const auto violated = std::find_if(facts.rbegin(), facts.rend(), [&](const Bool& fact) {
    return is_quantifier(fact) && !model.satisfies(fact);
  });
  if (violated == facts.rend()) {
    model_ = model;
    return Finding::kModel;
  }
  const bool may_instantiate = options_.instances && effort_ > Effort::kQuantifierFree &&
                               depth_ < kMaxNestedCases && !is_spent(kInstanceWork);
  const std::optional<Bool> instance =
      may_instantiate ? instance_against(*violated, model, knowledge_.residue()) : std::nullopt;
  const Finding finding = instance ? try_cases({*instance}, true) : Finding::kUndecided;
  return finding == Finding::kUndecided ? Finding::kModelButForQuantifiers : finding;
}

CaseSplit::Finding CaseSplit::try_guesses(const Bool& violated, const Model& model) {
  if (!is_small_and_plain(violated)) return Finding::kUndecided;
  std::vector<Bool> guesses;
  const std::vector<Term> unknowns = applications_in(violated);
  if (options_.sweep && unknowns.size() == 1 && unknowns[0].sort() == Sort::kInt) {
    if (is_spent(kSweepWork)) return Finding::kUndecided;
    const Int unknown(unknowns[0]);
    const Answer answer = sweep_over(unknown);
    if (answer.status == Satisfiability::kUnsat) return Finding::kNoModel;
    if (answer.model) guesses.push_back(unknown == answer.model->evaluate(unknown));
  }
  if (options_.repair && guesses.empty()) {
    // A way through such a fact binds many unknowns, so it is chosen before any is fixed.
    for (const Bool& fact : knowledge_.watched()) {
      if (is_tangled(fact) && !model.satisfies(fact)) return try_ways_through(fact, model);
    }
    if (is_spent(kCaseWork * size_of(violated))) return Finding::kUndecided;
    guesses = repairs_for(violated, model, knowledge_);
  }
  // Asking about a guess moves the candidate towards it, so none is asked about before its turn.
  for (const Bool& guess : guesses) {
    if (knowledge_.truth_of(guess).has_value()) continue;
    const Finding finding = try_cases({guess}, false);
    if (finding != Finding::kUndecided) return finding;
  }
  return Finding::kUndecided;
}

Answer CaseSplit::sweep_over(const Int& unknown) {
  std::vector<Bool> facts;
  std::vector<Bool> holes;
  for (const Bool& fact : knowledge_.residue()) {
    if (!is_small_and_plain(fact)) continue;
    const std::vector<Term> unknowns = applications_in(fact);
    if (unknowns.size() != 1 || !same(unknowns[0], unknown)) continue;
    const bool is_hole = same(operands_of(Literal(fact).atom)[0], unknown);
    (is_hole ? holes : facts).push_back(fact);
  }
  const int steps = (features_of_all(facts) & kHasLookup) != 0 ? kTableSweepSteps : kSweepSteps;
  const Interval bounds = knowledge_.interval_of(unknown);
  // Disequalities would hide a period, so they are looked at only if they are in the way.
  Answer answer = sweep(facts, unknown, bounds, steps);
  if (!answer.model || answer.model->satisfies(conjunction(holes))) return answer;
  facts.insert(facts.end(), holes.begin(), holes.end());
  return sweep(facts, unknown, bounds, steps);
}

bool CaseSplit::is_spent(std::size_t work) {
  work_left_ -= static_cast<std::ptrdiff_t>(work);
  return work_left_ < 0;
}

}  // namespace everypath
