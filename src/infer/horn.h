#pragma once

#include <compare>
#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "infer/vocabulary.h"
#include "machine/state.h"

namespace everypath {

/// Something that is to be inferred: the invariant of a loop, or the summary of a function.
struct Unknown {
  const ir::Code* code = nullptr;
  std::optional<std::size_t> loop;

  friend bool operator==(const Unknown&, const Unknown&) = default;
};

/// An unknown, with what it can speak of.
struct Predicate {
  Unknown unknown;
  std::vector<std::string> variables;
  /// Those that have a value wherever the predicate is used, the unchanged ones first.
  std::vector<Term> quantities;
  TermSet changing;
};

/// A predicate at one point of a path.
struct Use {
  std::size_t predicate = 0;
  Observation observation;
  std::size_t facts_before = 0;  // how long the path was then
};

/// The premises and the path imply the conclusion. Without one, they must be contradictory.
struct HornClause {
  std::vector<const Use*> premises;  // oldest first
  Path path;
  const Use* conclusion = nullptr;
};

/// A path that no run may take.
struct Goal {
  HornClause clause;
  State state;
};

/// What the unknowns must satisfy for a proof to go through.
struct HornSystem {
  HornSystem() = default;
  HornSystem(const HornSystem&) = delete;
  HornSystem(HornSystem&&) = default;

  /// Gives each predicate its quantities, once all its uses are known.
  void choose_quantities();

  std::vector<Predicate> predicates;
  std::deque<Use> uses;
  std::vector<HornClause> steps;
  std::vector<Goal> goals;
};

/// For each predicate, the formulas whose conjunction it is taken to be.
using Solution = std::vector<std::vector<Bool>>;

/// Whether a fact is slow to reason about, and so left out at first.
bool is_hard(const Term& fact);

/// The clause's path, with what `solution` says of its premises.
Path assuming(const HornClause& clause, const Solution& solution, bool with_hard_facts = true);

}  // namespace everypath
