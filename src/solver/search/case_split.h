#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/knowledge/knowledge.h"
#include "support/budget.h"

namespace everypath {

/// A small search for a model. It asks `Knowledge` for a candidate, finds a fact that the candidate
/// violates, and supposes in turn each simpler way in which that fact could hold.
class CaseSplit {
 public:
  enum class Finding : std::uint8_t {
    kModel,
    kNoModel,
    /// A model of all the facts but some quantifiers.
    kModelButForQuantifiers,
    kUndecided,
  };

  CaseSplit(Knowledge& knowledge, const SolverOptions& options, Effort effort, Budget& budget);

  Finding run();
  /// After `kModel`.
  [[nodiscard]] const Model& model() const { return model_; }

 private:
  /// The newest fact, other than a quantifier, that the model does not satisfy.
  std::optional<Bool> violated_fact(const Model& model);
  Finding try_cases(const std::vector<Bool>& cases, bool are_exhaustive);
  /// For a fact with too many `select`s to split on each.
  Finding try_ways_through(const Bool& violated, const Model& model);
  /// For a model that satisfies all the facts that are not quantifiers.
  Finding try_instances(const Model& model);
  Finding try_guesses(const Bool& violated, const Model& model);
  /// Decides the facts that speak of nothing but `unknown`.
  Answer sweep_over(const Int& unknown);
  bool is_spent(std::size_t work);

  Knowledge& knowledge_;
  const SolverOptions& options_;
  Effort effort_;
  Budget& budget_;
  Model model_;
  /// How many more nodes of terms the search may evaluate.
  std::ptrdiff_t work_left_;
  int depth_ = 0;
  bool has_bisected_ = false;  // it is too dear to do in each case
};

}  // namespace everypath
