#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "infer/horn.h"
#include "infer/region.h"
#include "solver/solver.h"

namespace everypath {

/// What is guessed about one predicate.
struct Conjecture {
  std::vector<Region> regions;
  /// Formulas that stand or fall one by one.
  std::vector<Bool> candidates;
};

/// Weakens guesses by counterexamples until all the steps of a system preserve them.
class Fixpoint {
 public:
  /// `known` is inductive already.
  Fixpoint(Solver& solver, const HornSystem& system, const Solution& known,
           std::vector<Conjecture> guesses, bool with_hard_facts);

  /// Shows the regions the states of a few concrete runs of the steps. The solver then need not
  /// find them on the curves that polynomials through too few points describe.
  void seed_from_runs();
  /// Goes on until about so many more queries have reached Z3. False if there is more to do.
  bool advance(std::uint64_t z3_queries);
  /// Once it is done: the facts that are left, besides the known ones. Nothing if it gave up.
  [[nodiscard]] std::optional<Solution> solution() const;

 private:
  enum class Outcome : std::uint8_t { kHolds, kWeakened };

  Outcome examine(const HornClause& step);
  Outcome examine_singly(const HornClause& step, const Path& path, const std::vector<Bool>& facts);
  void learn(const Use& use, const Model& model);
  void refresh(std::size_t predicate);
  [[nodiscard]] std::vector<Bool> guessed_facts(std::size_t predicate) const;
  [[nodiscard]] Effort effort() const;
  [[nodiscard]] bool is_spent() const;

  Solver& solver_;
  const HornSystem& system_;
  const Solution& known_;
  std::vector<Conjecture> guesses_;
  bool with_hard_facts_;
  Solution assumed_;                // what is known, and then what is guessed
  std::vector<TermSet> abandoned_;  // what the solver could not decide
  std::vector<bool> is_settled_;    // for each step, whether it preserves the present guesses
  std::size_t queries_ = 0;
  std::size_t undecided_ = 0;
};

}  // namespace everypath
