#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/subject/subject.h"
#include "machine/policy.h"
#include "model/symbolic/symbolic_input.h"

namespace everypath {

/// Makes a depth-first search concolic. Each run follows one input; the state that split off last
/// runs next, on the input that is nearest to the one before.
class ConcolicGuide final : public Guide {
 public:
  /// The first input is what `--arg` gives, and random otherwise. Throws `UsageError`.
  ConcolicGuide(Session& session, const Subject& subject, std::vector<const SymbolicInput*> roots,
                std::uint64_t seed);
  ConcolicGuide(Solver& solver, std::vector<const SymbolicInput*> roots, Model first)
      : solver_(solver), roots_(std::move(roots)), input_(std::move(first)) {}

  void lead(Policy& policy, Options::Nonlinear nonlinear);
  const Model* input_on(const Path& path) override;

 private:
  Solver& solver_;
  std::vector<const SymbolicInput*> roots_;
  Model input_;
  Path satisfied_;                // by the input
  std::optional<Path> unsolved_;  // the solver found no input for it, so it is not asked again
};

}  // namespace everypath
