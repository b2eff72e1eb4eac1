#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <set>
#include <tuple>
#include <vector>

#include "machine/state.h"

namespace everypath {

/// Decides which waiting state runs next, so that no huge subtree hides the rest of a program.
///
/// First goes a state that takes a side of a fork that none has taken before: it leads to code not
/// yet covered, or to a failure not yet excluded. Otherwise the order is depth first, but for the
/// oldest state now and then. Both exceptions are bounded, so memory still follows the depth.
class Novelty {
 public:
  /// Takes the novel states out of those from position `first` on, which have just split off.
  void sift(std::vector<State>& waiting, std::size_t first);
  /// Puts the state that is to run next at the end of `waiting`.
  void choose(std::vector<State>& waiting);
  [[nodiscard]] bool holds_states() const { return !novel_.empty(); }

 private:
  /// The instruction that forked, the one that the user wrote below it, and the answer.
  using Side = std::tuple<const ir::Instruction*, const ir::Instruction*, bool>;

  std::set<Side> taken_;
  std::deque<State> novel_;
  std::uint64_t choices_ = 0;
};

}  // namespace everypath
