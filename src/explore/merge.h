#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "ir/liveness.h"
#include "machine/state.h"

namespace everypath {

/// Makes one state of two, which has exactly the runs of both.
class StateMerger {
 public:
  /// The states must be between instructions, on paths that no input takes both of. Gives nothing
  /// if they differ in what no term can choose between, or in what steers an index or a loop.
  std::optional<State> merge(const State& first, const State& second);

 private:
  /// The first state, with the values of the second wherever `is_first` does not hold.
  std::optional<State> blended(const State& first, const State& second, const Bool& is_first);
  /// What the rest of the run does with each register of `frame`.
  const std::vector<ir::Use>& uses_in(const Frame& frame);

  std::unordered_map<const ir::Code*, std::vector<std::vector<ir::Use>>> uses_;
};

}  // namespace everypath
