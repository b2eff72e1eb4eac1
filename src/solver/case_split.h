#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/knowledge.h"
#include "support/budget.h"

namespace everypath {

/// A small search for a model. It asks `Knowledge` for a candidate, finds a fact that the candidate
/// violates, and supposes in turn each simpler way in which that fact could hold.
class CaseSplit {
 public:
  enum class Finding : std::uint8_t {
    kModel,
    kNoModel,
    /// A model of all the facts but some quantifiers, about which the search does not reason.
    kModelButForQuantifiers,
    kUndecided,
  };

  CaseSplit(Knowledge& knowledge, const SolverOptions& options, Budget& budget)
      : knowledge_(knowledge), options_(options), budget_(budget) {}

  Finding run();
  /// After `kModel`.
  [[nodiscard]] const Model& model() const { return model_; }

 private:
  /// How many nodes of terms the search may evaluate, and how many cases it may nest.
  static constexpr std::ptrdiff_t kWork = 12'000;
  static constexpr int kMaxDepth = 100;

  /// The newest fact, other than a quantifier, that the model does not satisfy.
  std::optional<Bool> violated_fact(const Model& model);
  Finding try_cases(const std::vector<Bool>& cases, bool are_exhaustive);
  Finding try_guesses(const Bool& violated, const Model& model);
  /// Decides the facts that speak of nothing but `unknown`.
  Answer sweep_over(const Int& unknown);
  bool is_spent(std::size_t work);

  Knowledge& knowledge_;
  const SolverOptions& options_;
  Budget& budget_;
  Model model_;
  std::ptrdiff_t work_left_ = kWork;
  int depth_ = 0;
};

}  // namespace everypath
