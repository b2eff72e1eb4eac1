#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "explore/script.h"
#include "machine/machine.h"

namespace everypath {

/// The end of a path.
struct Leaf {
  State state;
  Ending ending;

  /// The stage of the script in which it ended.
  [[nodiscard]] std::size_t stage() const { return state.anchors.size(); }
};

/// Whether the solver, at its greatest effort, shows that no input takes the path.
bool is_ruled_out(Machine& machine, const Leaf& leaf);

/// Follows every path through a script, depth first, so that memory follows the depth.
class Search {
 public:
  Search(Machine& machine, const Script& script, Policy policy)
      : machine_(machine), script_(script), policy_(std::move(policy)) {}

  /// `state` is new, with no frame and no anchors, or else was cut or queued by a like search.
  void add(State state) { waiting_.push_back(std::move(state)); }
  [[nodiscard]] bool is_done() const { return waiting_.empty(); }
  /// Follows one more path to its end. If a limit interrupts that, its state is waiting again.
  Leaf next();

  [[nodiscard]] Policy& policy() { return policy_; }
  /// The last is the next to run.
  [[nodiscard]] std::vector<State>& waiting() { return waiting_; }

 private:
  Ending follow(State& state);

  Machine& machine_;
  const Script& script_;
  Policy policy_;
  std::vector<State> waiting_;
};

/// Runs an action that must not fork on `state`, which keeps what the action changes. Its frame
/// stays as it was. This is how an analysis reads values out of a state.
Ending perform(Machine& machine, State& state, Action action);

/// Calls `inspect` with the machine set on a copy of `state`. It must neither fork nor raise.
void look_at(Machine& machine, const State& state, FunctionRef<void()> inspect);

}  // namespace everypath
