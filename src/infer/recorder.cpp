#include "infer/recorder.h"

#include <algorithm>
#include <set>
#include <utility>

#include "model/objects.h"
#include "support/ranges.h"

namespace everypath {
namespace {

/// A round of such a loop is not over when it yields, so the loop that consumes it is abstracted.
bool yields_in(const ir::Code& code, const ir::Loop& loop) {
  return std::any_of(code.instructions.begin() + loop.head, code.instructions.begin() + loop.end,
                     [](const ir::Instruction& each) { return each.opcode == ir::Opcode::kYield; });
}

void add_mentioned_globals(Machine& machine, std::vector<NamedValue>& variables) {
  const Frame& frame = machine.frame();
  if (frame.routine->is_model()) return;
  for (const Attributes::Entry& global : machine.read<Module>(frame.module).globals.entries()) {
    const bool is_code = global.value.is(Kind::kFunction) || global.value.is(Kind::kClass);
    if (!is_code && contains(frame.code().names, global.name.text()))
      variables.push_back({global.name.text(), global.value});
  }
}

}  // namespace

const Use& Recorder::observe(Machine& machine, const Unknown& unknown,
                             std::span<const NamedValue> variables) {
  std::vector<Predicate>& predicates = system_.predicates;
  auto predicate = std::ranges::find(predicates, unknown, &Predicate::unknown);
  if (predicate == predicates.end()) predicate = predicates.insert(predicate, {unknown});
  std::vector<NamedValue> visible;
  for (const NamedValue& variable : variables) {
    if (!contains(predicate->variables, variable.name))
      predicate->variables.emplace_back(variable.name);
    visible.push_back(variable);
  }
  // Of two quantities that are always equal the first is kept, and a name says more than `_index`.
  std::ranges::stable_partition(visible,
                                [](const NamedValue& each) { return each.name != "_index"; });
  if (unknown.loop) add_mentioned_globals(machine, visible);
  Observation observation(machine, visible);
  return system_.uses.emplace_back(Use{static_cast<std::size_t>(predicate - predicates.begin()),
                                       std::move(observation), machine.state().path.size()});
}

const Use& Recorder::observe(Machine& machine, const LoopId& loop) {
  return observe(machine, {loop.code, loop.index},
                 loop_variables(machine, machine.frame(), loop.loop()));
}

HornClause Recorder::clause_on(const Path& path) const {
  HornClause clause{.path = path};
  for (const Fact& fact : path.facts()) {
    if (const auto marked = markers_.find(fact.condition); marked != markers_.end())
      clause.premises.push_back(marked->second);
  }
  return clause;
}

void Recorder::conclude(Machine& machine, const Use& use) {
  system_.steps.push_back(clause_on(machine.state().path));
  system_.steps.back().conclusion = &use;
}

void Recorder::premise(Machine& machine, const Use& use) {
  const Bool marker(machine.terms().symbol(
      {.name = fmt::format("@premise {}", markers_.size()), .sort = Sort::kBool})());
  markers_.emplace(marker, &use);
  machine.state().path = machine.state().path.with(marker, Role::kAssumption);
}

void Recorder::establish(Machine& machine, const LoopId& loop, Moment moment) {
  Prover::establish(machine, loop, moment);
  conclude(machine, observe(machine, loop));
}

void Recorder::suppose(Machine& machine, const LoopId& loop) {
  Prover::suppose(machine, loop);
  premise(machine, observe(machine, loop));
}

void Recorder::establish_summary(Machine& machine, const ir::Code& code,
                                 std::span<const NamedValue> variables) {
  conclude(machine, observe(machine, {&code}, variables));
}

void Recorder::suppose_summary(Machine& machine, const ir::Code& code,
                               std::span<const NamedValue> variables) {
  premise(machine, observe(machine, {&code}, variables));
}

bool Recorder::rules_out(Machine& machine, const Leaf& leaf) {
  forbid(machine, leaf);
  return !was_cut_;
}

void Recorder::forbid(Machine& machine, const Leaf& leaf) {
  if (!leaf.ending.is(Ending::Kind::kCut)) {
    system_.goals.push_back({clause_on(leaf.state.path), leaf.state});
  } else if (machine.solver().check(leaf.state.path, true, Effort::kQuantifierFree).status !=
             Satisfiability::kUnsat) {
    was_cut_ = true;
    want_what_runs_in(leaf.state);
  }
}

void Recorder::want_what_runs_in(const State& state) {
  const bool is_long = state.steps >= kSteps;
  std::set<const ir::Code*> entered;
  for (const Frame* frame = state.frame.get(); frame; frame = frame->caller.get()) {
    const ir::Code& code = frame->code();
    if (!entered.insert(&code).second && !frame->routine->is_model()) wanted_.summaries[&code];
    for (std::size_t index = 0; index < code.loops.size(); ++index) {
      const ir::Loop& loop = code.loops[index];
      const bool is_inside = loop.head <= frame->at && frame->at < loop.end;
      const bool has_repeated = frame->loops[index].rounds.counted > 0 || is_long;
      if (is_inside && has_repeated && !yields_in(code, loop)) wanted_.loops[{&code, index}];
    }
  }
}

HornSystem Recorder::finish() && {
  system_.choose_quantities();
  return std::move(system_);
}

}  // namespace everypath
