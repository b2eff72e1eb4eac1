#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "infer/candidates.h"
#include "infer/fixpoint.h"
#include "infer/horn.h"

namespace everypath {

/// An invariant or a summary, as Python. It is a guess until a proof has checked it.
struct Lemma {
  Unknown unknown;
  std::vector<std::string> variables;
  std::vector<std::string> conjuncts;
};

/// Solves a system by tiers of guesses, from the cheap to the dear. What one tier proves inductive,
/// the later ones may assume.
class HornSolver {
 public:
  HornSolver(Solver& solver, HornSystem system);

  /// A goal that what is known does not rule out, or null.
  const Goal* open_goal();
  /// The path of a goal, with all that is known.
  [[nodiscard]] Path path_to(const Goal& goal) const { return assuming(goal.clause, known_); }
  /// Works on the present tier for a bounded time, or begins the next. False if none is left.
  bool strengthen();
  /// Whether `strengthen` has stopped in the middle of a tier, so that nothing new is known yet.
  [[nodiscard]] bool is_within_a_tier() const { return fixpoint_.has_value(); }
  /// Once no goal is open: one for each predicate, with no more than the goals need.
  std::vector<Lemma> lemmas();

 private:
  struct Tier {
    Richness richness = Richness::kLinear;
    std::optional<std::size_t> phase;  // which of each loop's phase conditions splits it
    bool is_about_items = false;
  };

  void plan_tiers();
  void begin(const Tier& tier);
  [[nodiscard]] Conjecture guess_for(std::size_t predicate, const Tier& tier) const;
  bool goes_without_saying(std::size_t predicate, const Bool& fact);

  Solver& solver_;
  HornSystem system_;
  Solution known_;
  std::size_t closed_goals_ = 0;
  std::vector<Hints> hints_;
  std::optional<std::vector<Tier>> tiers_;  // those to come, the next one last
  std::optional<Fixpoint> fixpoint_;        // of the present tier
};

}  // namespace everypath
