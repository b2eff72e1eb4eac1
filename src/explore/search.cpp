#include "explore/search.h"

#include <stdexcept>
#include <utility>

#include "explore/not_modelled.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

/// Enough for any import or constant that a person would wait for.
constexpr std::uint64_t kStepsOfAnAction = 3'000'000;

}  // namespace

bool is_ruled_out(Machine& machine, const Leaf& leaf) {
  return machine.solver().check(leaf.state.path, true, Effort::kProof).status ==
         Satisfiability::kUnsat;
}

Leaf Search::next() {
  State state = std::move(waiting_.back());
  waiting_.pop_back();
  try {
    Ending ending = follow(state);
    return {std::move(state), std::move(ending)};
  } catch (const LimitReached&) {
    waiting_.push_back(std::move(state));
    throw;
  }
}

Ending Search::follow(State& state) {
  for (;;) {
    const Stage& stage = script_[state.anchors.size()];
    Policy policy = policy_;
    policy.drains_generator = stage.is_program;
    if (!stage.is_program) {
      if (!policy.traces_all_code) policy.observer = nullptr;
      // A rough proof abstracts the loops of constructors too.
      if (policy.detail != Detail::kRough) policy.verifier = nullptr;
      policy.bounds.forks = Bounds::kNone;
    }
    Ending ending = machine_.run(state, policy, waiting_, stage.action);

    if (ending.is(Ending::Kind::kException) && stage.on_exception == Stage::OnException::kExclude) {
      ending.kind = Ending::Kind::kExcluded;
    }
    const bool is_kept =
        ending.is(Ending::Kind::kException) && stage.on_exception == Stage::OnException::kKeep;
    const bool goes_on = ending.is(Ending::Kind::kReturn) || is_kept;
    if (!goes_on || state.anchors.size() + 1 == script_.size()) return ending;
    if (stage.on_exception == Stage::OnException::kKeep) {
      ending.value = make_tuple({Bool(is_kept), std::move(ending.value)});
    }
    state.anchors.push_back(std::move(ending.value));
    state.frame = {};
    state.forks = 0;
  }
}

Ending perform(Machine& machine, State& state, Action action) {
  const Policy policy{
      .bounds = {.steps = kStepsOfAnAction}, .choices = GivenChoices(), .collects_garbage = false};
  Rc<Frame> frame = std::exchange(state.frame, {});
  Rc<const Replay> replay = std::exchange(state.replay, {});
  const std::uint64_t steps = std::exchange(state.steps, 0);
  std::vector<State> siblings;
  Ending ending = machine.run(state, policy, siblings, action);
  if (!siblings.empty()) throw std::logic_error("an action that must not fork has forked");
  state.frame = std::move(frame);
  state.replay = std::move(replay);
  state.steps = steps;
  return ending;
}

void look_at(Machine& machine, const State& state, FunctionRef<void()> inspect) {
  State copy = state;
  const Ending ending = perform(machine, copy, [&] {
    inspect();
    return Value::none();
  });
  // An import may have left any object unknown.
  if (ending.is(Ending::Kind::kUnsupported)) throw NotModelled{ending.message, ending.where};
  if (!ending.is(Ending::Kind::kReturn)) {
    throw std::logic_error("reading a state has failed: " + ending.message);
  }
}

}  // namespace everypath
