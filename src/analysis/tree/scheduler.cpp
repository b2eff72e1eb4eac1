#include "analysis/tree/scheduler.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace everypath {

Scheduler::Scheduler(Search& search, TreeBuilder& builder, Options::Order order, std::uint64_t seed)
    : search_(search), builder_(builder), order_(order), random_(seed) {
  search.policy().observer = this;
}

void Scheduler::before_statement(Machine& machine) {
  if (!builder_.wants_node(machine)) return;
  // A run inside an instruction, such as a constructor's, cannot be resumed.
  if (std::exchange(has_made_node_, true) && !machine.is_nested()) {
    has_paused_ = true;
    machine.end({.kind = Ending::Kind::kHalt});
  }
  builder_.before_statement(machine);
}

Scheduler::Side Scheduler::side_of(const State& state) {
  const Frame* own = state.frame.get();
  while (own && !own->routine->is_project()) own = own->caller.get();
  const bool has_answer = state.replay && !state.replay->decisions.empty();
  return {own ? &own->instruction() : nullptr, state.frame ? &state.frame->instruction() : nullptr,
          has_answer && same(state.replay->decisions.back().answer, Bool(true))};
}

/// Of the sides of forks that paths have begun with least often, the latest.
std::size_t Scheduler::least_covered() {
  const std::vector<State>& waiting = search_.waiting();
  const auto least =
      std::ranges::min_element(waiting.rbegin(), waiting.rend(), {},
                               [&](const State& state) { return times_taken_[side_of(state)]; });
  ++times_taken_[side_of(*least)];
  return static_cast<std::size_t>(waiting.rend() - least) - 1;
}

std::size_t Scheduler::choose() {
  const std::vector<State>& waiting = search_.waiting();
  if (order_ == Options::Order::kRandom) return random_() % waiting.size();
  if (order_ == Options::Order::kBreadthFirst) {
    const auto depth = [&](const State& state) { return builder_.depth_of(state); };
    return static_cast<std::size_t>(std::ranges::min_element(waiting, {}, depth) - waiting.begin());
  }
  // A path that has begun goes on to its end.
  return order_ == Options::Order::kCoverage && !has_paused_ ? least_covered() : waiting.size() - 1;
}

std::optional<Leaf> Scheduler::advance() {
  std::vector<State>& waiting = search_.waiting();
  const auto chosen = waiting.begin() + static_cast<std::ptrdiff_t>(choose());
  std::rotate(chosen, chosen + 1, waiting.end());
  const auto older = static_cast<std::ptrdiff_t>(waiting.size()) - 1;
  has_made_node_ = has_paused_ = false;
  Leaf leaf = search_.next();
  if (has_paused_) search_.add(std::move(leaf.state));
  // A stack has the first side of a fork last, and a queue has it first.
  if (order_ == Options::Order::kBreadthFirst) std::reverse(waiting.begin() + older, waiting.end());
  return has_paused_ ? std::nullopt : std::optional(std::move(leaf));
}

}  // namespace everypath
