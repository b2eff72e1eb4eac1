#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <utility>

#include "solver/solver.h"
#include "term/folding/binder.h"
#include "term/inspect.h"

namespace everypath {

constexpr SolverOptions kOnlyZ3 = {false, false, false, false, false, false,
                                   false, false, false, false, false};

inline SolverOptions only(std::initializer_list<bool SolverOptions::*> deciders) {
  SolverOptions options = kOnlyZ3;
  for (const auto decider : deciders) options.*decider = true;
  return options;
}

class SolverTest : public testing::Test {
 protected:
  explicit SolverTest(SolverOptions options = {}) : solver(store, budget, options) {}

  Int integer(std::string name) { return Int(store.symbol({.name = std::move(name)})()); }

  static Path path_of(std::initializer_list<Bool> facts) {
    Path path;
    for (const Bool& fact : facts) path = path.with(fact);
    return path;
  }

  bool proves(std::initializer_list<Bool> facts, const Bool& goal) {
    return solver.check(path_of(facts), !goal, Effort::kProof).status == Satisfiability::kUnsat;
  }

  /// Whether a model is found, and satisfies the facts.
  bool solves(std::initializer_list<Bool> facts) {
    const Answer answer = solver.check(path_of(facts), true);
    return answer.model && answer.model->satisfies(conjunction(facts));
  }

  TermStore store;
  Budget budget;
  Solver solver;
  Int x = integer("x");
  Int y = integer("y");
  Int z = integer("z");
};

/// Runs with every decider, and with Z3 alone, which is told just the bounds of the unknowns.
class WithAndWithoutDeciders : public SolverTest, public testing::WithParamInterface<bool> {
 protected:
  WithAndWithoutDeciders()
      : SolverTest(GetParam() ? SolverOptions{} : only({&SolverOptions::bounds})) {}
};

}  // namespace everypath
