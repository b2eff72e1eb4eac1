#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "solver/answer.h"
#include "solver/path.h"
#include "support/budget.h"
#include "term/evaluation/interval.h"
#include "term/evaluation/model.h"
#include "term/store.h"
#include "term/term.h"

namespace everypath {

/// Which deciders stand ahead of Z3. Switching one off costs time and changes no definite answer.
struct SolverOptions {
  bool last_model = true;
  bool bounds = true;
  bool differences = true;
  bool case_splits = true;
  bool instances = true;
  bool repair = true;
  bool sweep = true;
  bool enumeration = true;
  bool sampling = true;
  bool slices = true;
  bool cache = true;
};

struct SolverStatistics {
  /// Calls of `check`, with those made by `smallest` and `prefer`.
  std::uint64_t queries = 0;
  /// Those that no cheap decider answered.
  std::uint64_t z3_queries = 0;
  /// Z3's units of work, in the attempts that gave no answer.
  std::uint64_t z3_work_in_vain = 0;
};

/// Decides conditions on paths. It is fastest when successive paths share a long prefix.
/// Any query may throw `LimitReached`; the solver can still be used afterwards.
class Solver {
 public:
  Solver(TermStore& store, Budget& budget, SolverOptions options = {});
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  /// The value that the path forces on `condition`, if that is cheap to see. It always answers if
  /// the condition or its negation is a fact of the path, or a conjunct of one.
  std::optional<bool> known(const Path& path, const Bool& condition);
  /// Bounds of `value` on the path: cheap and sound, but not always tight.
  Interval bounds(const Path& path, const Int& value);

  /// Whether the facts of the path and `extra` can hold together.
  Answer check(const Path& path, const Bool& extra, Effort effort = Effort::kFull);

  /// A model of the path in which each objective in turn is as near zero as is cheap to find, and
  /// rather positive than negative. Nothing if no model is found.
  std::optional<Model> smallest(const Path& path, std::span<const Int> objectives);
  /// A model of the path that grants each wish in turn, where it can. Nothing if none is found.
  std::optional<Model> prefer(const Path& path, std::span<const Bool> wishes);

  [[nodiscard]] const SolverStatistics& statistics() const { return statistics_; }

 private:
  class Chain;

  SolverStatistics statistics_;
  std::unique_ptr<Chain> chain_;
};

}  // namespace everypath
