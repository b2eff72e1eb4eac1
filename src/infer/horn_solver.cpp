#include "infer/horn_solver.h"

#include <algorithm>
#include <utility>

#include "infer/formula_writer.h"
#include "infer/pruning.h"

namespace everypath {
namespace {

constexpr std::size_t kMostPhaseConditions = 6;
/// A tier can ask hundreds, and the search for bugs must not wait for them all.
constexpr std::uint64_t kZ3QueriesOfATurn = 32;

}  // namespace

HornSolver::HornSolver(Solver& solver, HornSystem system)
    : solver_(solver), system_(std::move(system)), known_(system_.predicates.size()) {}

const Goal* HornSolver::open_goal() {
  for (; closed_goals_ < system_.goals.size(); ++closed_goals_) {
    const Goal& goal = system_.goals[closed_goals_];
    if (solver_.check(path_to(goal), true).status != Satisfiability::kUnsat) return &goal;
  }
  return nullptr;
}

void HornSolver::plan_tiers() {
  hints_ = gather_hints(system_);
  std::size_t phases = 0;
  bool has_products = false;
  bool has_items = false;
  bool has_quantifiers = false;
  for (std::size_t at = 0; at < hints_.size(); ++at) {
    phases = std::max(phases, phase_conditions(system_.predicates[at], hints_[at]).size());
    has_products = has_products || !hints_[at].products.empty();
    has_items = has_items || !hints_[at].about_items.empty();
    has_quantifiers = has_quantifiers || std::ranges::any_of(hints_[at].about_items, is_hard);
  }
  for (const HornClause& step : system_.steps) {
    has_quantifiers =
        has_quantifiers || std::ranges::any_of(step.path.facts(), has_quantifier, &Fact::condition);
  }

  const Richness usual = has_products ? Richness::kProducts : Richness::kLinear;
  std::vector<Tier> tiers = {{usual}};
  if (has_quantifiers) tiers.push_back({.is_about_items = true});
  if (phases > 0) tiers.push_back({usual, 0});
  if (has_items && !has_quantifiers) tiers.push_back({.is_about_items = true});
  tiers.push_back({Richness::kOctagonal});
  for (std::size_t phase = 1; phase < std::min(phases, kMostPhaseConditions); ++phase) {
    tiers.push_back({usual, phase});
  }
  tiers.push_back({Richness::kPolynomial});
  tiers_.emplace(tiers.rbegin(), tiers.rend());
}

Conjecture HornSolver::guess_for(std::size_t number, const Tier& tier) const {
  const Predicate& predicate = system_.predicates[number];
  const Hints& hints = hints_[number];
  const Templates templates = numeric_templates(predicate, hints, tier.richness);
  Conjecture guess{.regions = {{true, templates}}};
  if (tier.is_about_items) guess.candidates = item_candidates(predicate, hints);
  const std::vector<Bool> conditions = phase_conditions(predicate, hints);
  if (tier.phase && !conditions.empty()) {
    const Bool& condition = conditions[*tier.phase % conditions.size()];
    guess.regions.insert(guess.regions.end(), {{condition, templates}, {!condition, templates}});
  }
  return guess;
}

void HornSolver::begin(const Tier& tier) {
  std::vector<Conjecture> guesses;
  for (std::size_t at = 0; at < known_.size(); ++at) guesses.push_back(guess_for(at, tier));
  fixpoint_.emplace(solver_, system_, known_, std::move(guesses), tier.is_about_items);
  const bool has_products =
      std::ranges::any_of(hints_, [](const Hints& each) { return !each.products.empty(); });
  if (has_products || tier.richness == Richness::kPolynomial) fixpoint_->seed_from_runs();
}

bool HornSolver::strengthen() {
  if (!tiers_) plan_tiers();
  if (!fixpoint_) {
    if (tiers_->empty() || known_.empty()) return false;
    begin(tiers_->back());
    tiers_->pop_back();
  }
  if (!fixpoint_->advance(kZ3QueriesOfATurn)) return true;
  if (const std::optional<Solution> found = fixpoint_->solution()) {
    for (std::size_t at = 0; at < known_.size(); ++at)
      known_[at].insert(known_[at].end(), (*found)[at].begin(), (*found)[at].end());
  }
  fixpoint_.reset();
  return true;
}

/// Whether the prover knows it by itself, as it knows the range of a `for` loop's counter.
bool HornSolver::goes_without_saying(std::size_t predicate, const Bool& fact) {
  const auto is_plain_in = [&](const HornClause& clause) {
    return std::ranges::all_of(clause.premises, [&](const Use* use) {
      return use->predicate != predicate ||
             solver_.check(clause.path.prefix(use->facts_before),
                           !use->observation.instance_of(fact), Effort::kQuantifierFree)
                     .status == Satisfiability::kUnsat;
    });
  };
  return !is_hard(fact) && std::ranges::all_of(system_.steps, is_plain_in) &&
         std::ranges::all_of(system_.goals, is_plain_in, &Goal::clause);
}

std::vector<Lemma> HornSolver::lemmas() {
  const Solution needed = prune(solver_, system_, known_);
  std::vector<Lemma> all;
  for (std::size_t at = 0; at < needed.size(); ++at) {
    std::vector<Bool> parts;
    for (const Bool& fact : needed[at]) {
      if (fact.is_false()) parts.push_back(fact);
      for (const Bool& part : conjuncts_of(fact)) add_new(parts, part);
    }
    // Python evaluates from the left, so the bounds of an index go before its use.
    std::ranges::stable_partition(parts, [](const Bool& part) { return !reads_items(part); });
    const Predicate& predicate = system_.predicates[at];
    Lemma& lemma = all.emplace_back(Lemma{predicate.unknown, predicate.variables});
    for (const Bool& part : parts) {
      const std::optional<std::string> text = write_formula(part);
      if (text && !goes_without_saying(at, part)) lemma.conjuncts.push_back(*text);
    }
  }
  return all;
}

}  // namespace everypath
