#include "analysis/inputs/decorators.h"

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/subject/failures/wording.h"
#include "explore/search.h"
#include "model/classes/attributes.h"
#include "model/classes/namespaces.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"
#include "model/unknown.h"

namespace everypath {
namespace {

constexpr std::uint64_t kStepsOfATrialCall = 2'000;

/// Calls the subject on values that nothing may look at, to see how far its decorators get.
Leaf call_blindly(Machine& machine, const Subject& subject) {
  Leaf leaf{machine.snapshot()};
  std::vector<State> siblings;
  const Policy policy{.bounds = {.forks = 0, .steps = leaf.state.steps + kStepsOfATrialCall},
                      .choices = GivenChoices(),
                      .collects_garbage = false};
  leaf.ending = machine.run(leaf.state, policy, siblings, [&] {
    std::vector<Value> arguments;
    for (const Input& input : subject.inputs) {
      arguments.push_back(input.kind == ParameterKind::kVarPositional ? make_tuple({})
                          : input.kind == ParameterKind::kVarKeyword
                              ? make_table(machine, Kind::kDict)
                              : make_unknown(machine, "an argument"));
    }
    return subject.call(machine, arguments);
  });
  return leaf;
}

bool rejects_the_parameters(Session& session, const Subject& subject, const Leaf& leaf) {
  if (!leaf.ending.is(Ending::Kind::kException) || leaf.ending.where.code == subject.code)
    return false;
  const result::Ending raised = describe(session, leaf);
  return raised.exception == "TypeError" &&
         raised.message.starts_with(subject.code->qualified_name + "() ");
}

}  // namespace

void look_past_decorators(Session& session, Subject& subject, const Value& function,
                          Circumstances circumstances) {
  Machine& machine = session.machine;
  if (same(subject.callee, function) || !same(unwrapped(machine, subject.callee), function)) return;
  if (!subject.command.is_bound()) {
    const Leaf leaf = call_blindly(machine, subject);
    const bool is_context_manager = circumstances.shared_state && subject.code->is_resumable() &&
                                    subject.code->kind != ir::Code::Kind::kCoroutine &&
                                    leaf.ending.is(Ending::Kind::kReturn) &&
                                    leaf.ending.value.is(Kind::kInstance);
    if (!is_context_manager && !rejects_the_parameters(session, subject, leaf)) return;
    const auto has_handler = [](const ir::Site& site) { return site.handler != ir::kAbsent; };
    if (is_context_manager && std::ranges::any_of(subject.code->sites, has_handler)) {
      subject.histories.push_back(
          {.steps = SymbolicType::sequence(Kind::kTuple, SymbolicType::one_of({})),
           .gap = "an exception in the body of its `with` is not tried"});
    }
  }
  for (; !same(subject.callee, function); subject.path_to_callee += ".__wrapped__")
    subject.callee = find_own_attribute(machine, subject.callee, "__wrapped__");
}

}  // namespace everypath
