#include "analysis/inputs/decorators.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "analysis/subject/failures/failure.h"
#include "analysis/subject/failures/wording.h"
#include "explore/search.h"
#include "ir/flow.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/namespaces.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"
#include "model/unknown.h"

namespace everypath {
namespace {

constexpr std::uint64_t kStepsOfATrialCall = 2'000;
/// With more, there are too many ways to call a function to try them all.
constexpr std::size_t kMostParametersToVary = 6;
/// A decorator may take so many arguments for itself.
constexpr std::size_t kArgumentsOfADecorator = 2;

Leaf run_briefly(Machine& machine, Action action) {
  Leaf leaf{machine.snapshot()};
  std::vector<State> siblings;
  const Policy policy{.bounds = {.forks = 0, .steps = leaf.state.steps + kStepsOfATrialCall},
                      .choices = GivenChoices(),
                      .collects_garbage = false};
  leaf.ending = machine.run(leaf.state, policy, siblings, action);
  return leaf;
}

/// Calls the subject on values that nothing may look at, to see how far its decorators get.
Leaf call_blindly(Machine& machine, const Subject& subject) {
  return run_briefly(machine, [&] {
    std::vector<Value> arguments;
    for (const Input& input : subject.inputs) {
      arguments.push_back(input.kind == ParameterKind::kVarPositional ? make_tuple({})
                          : input.kind == ParameterKind::kVarKeyword
                              ? make_table(machine, Kind::kDict)
                              : make_unknown(machine, "an argument"));
    }
    return subject.call(machine, arguments);
  });
}

/// The same with `count` arguments by position, and one for each of `names`.
Leaf call_blindly(Machine& machine, const Subject& subject, std::size_t count,
                  const std::vector<std::string>& names) {
  return run_briefly(machine, [&] {
    const Value argument = make_unknown(machine, "an argument");
    const std::vector<Value> positional(count, argument);
    std::vector<Keyword> keywords;
    for (const std::string& name : names) keywords.push_back({machine.intern(name), argument});
    return machine.call(subject.callee, positional, keywords);
  });
}

/// The parameters from `first` on that a call can pass by name.
std::vector<std::string> keyword_parameters(const Subject& subject, std::size_t first) {
  std::vector<std::string> names;
  for (std::size_t at = first; at < subject.inputs.size(); ++at) {
    const Input& input = subject.inputs[at];
    if (input.kind == ParameterKind::kPositionalOrKeyword ||
        input.kind == ParameterKind::kKeywordOnly)
      names.push_back(input.name);
  }
  return names;
}

bool rejects_the_parameters(Session& session, const Subject& subject, const Leaf& leaf) {
  if (!leaf.ending.is(Ending::Kind::kException) || leaf.ending.where.code == subject.code)
    return false;
  const result::Ending raised = describe(session, leaf);
  return raised.exception == "TypeError" &&
         raised.message.starts_with(subject.code->qualified_name + "() ");
}

/// Whether a wrapper of the project passes on what the function rejects, however it is called.
bool is_never_called_rightly(Session& session, const Subject& subject) {
  const std::vector<std::string> names = keyword_parameters(subject, 0);
  if (subject.inputs.size() > kMostParametersToVary) return false;
  bool has_entered_a_wrapper = false;
  for (std::size_t chosen = 0; chosen < (std::size_t{1} << names.size()); ++chosen) {
    std::vector<std::string> passed;
    for (std::size_t at = 0; at < names.size(); ++at) {
      if (((chosen >> at) & 1U) != 0) passed.push_back(names[at]);
    }
    for (std::size_t count = 0; count <= subject.inputs.size() + kArgumentsOfADecorator; ++count) {
      const Leaf leaf = call_blindly(session.machine, subject, count, passed);
      if (!rejects_the_parameters(session, subject, leaf)) return false;
      has_entered_a_wrapper = has_entered_a_wrapper || leaf.ending.where.code != nullptr;
    }
  }
  return has_entered_a_wrapper;
}

/// As a wrapper does that reads `args[0]`. The analysis itself passes arguments by position.
bool fails_only_by_name(Session& session, const Subject& subject) {
  const auto by_position = static_cast<std::size_t>(
      std::ranges::count(subject.inputs, ParameterKind::kPositionalOnly, &Input::kind));
  const std::size_t count = std::max<std::size_t>(by_position, subject.owner.is_bound() ? 1 : 0);
  if (count >= subject.inputs.size() ||
      subject.inputs[count].kind != ParameterKind::kPositionalOrKeyword)
    return false;
  // Without a place in the project, it is the wrapper's own signature that has no such name.
  const auto fails = [&](const Leaf& leaf) {
    return leaf.ending.is(Ending::Kind::kException) && leaf.ending.where.code != nullptr &&
           failure_of(session, subject, leaf).has_value();
  };
  return fails(call_blindly(session.machine, subject, count, keyword_parameters(subject, count))) &&
         !call_blindly(session.machine, subject).ending.is(Ending::Kind::kException);
}

/// Whether a way from `start` comes to such an instruction before any `yield`.
bool leads_to(const ir::Code& code, ir::Address start, ir::Opcode goal) {
  std::vector<bool> is_seen(code.instructions.size());
  for (std::vector waiting{start}; !waiting.empty();) {
    const ir::Address at = waiting.back();
    waiting.pop_back();
    if (at >= is_seen.size() || is_seen[at]) continue;
    is_seen[at] = true;
    const ir::Instruction& instruction = code.instructions[at];
    if (instruction.opcode == goal) return true;
    if (instruction.opcode == ir::Opcode::kYield) continue;
    if (ir::is_jump(instruction.opcode)) waiting.push_back(instruction.index);
    if (ir::falls_through(instruction.opcode)) waiting.push_back(at + 1);
  }
  return false;
}

/// `contextmanager` raises unless its generator does.
bool yields_once(const ir::Code& code) {
  for (ir::Address at = 0; at < code.instructions.size(); ++at) {
    if (code.instructions[at].opcode == ir::Opcode::kYield &&
        leads_to(code, at + 1, ir::Opcode::kYield))
      return false;
  }
  return !leads_to(code, 0, ir::Opcode::kReturn);
}

/// Why an object cannot use its method as the analysis does; empty if it can.
std::string obstacle_to_binding(Machine& machine, const Subject& subject) {
  if (!subject.owner.is(Kind::kClass)) return "";
  const Value member = find_own(machine, subject.owner, machine.intern(subject.code->name));
  if (member.is(Kind::kInstance)) {
    const Value getter = find_in_type(machine, class_of(machine, member), "__get__");
    if (getter.is(Kind::kFunction) && machine.read<Function>(getter).routine->is_project())
      return "the `__get__` of its decorator is not run";
  }
  if (receiver_of(machine, subject) != Receiver::kObject) return "";
  if (subject.callee.is(Kind::kInstance) &&
      !find_in_type(machine, class_of(machine, subject.callee), "__get__").is_bound())
    return "its decorator has no `__get__`, so a call on an object does not pass that object";
  const bool lacks_room = member.is(Kind::kInstance) &&
                          type_name(machine, member) == "cached_property" &&
                          !machine.read<Class>(subject.owner).is_open;
  return lacks_room ? "`cached_property` needs a `__dict__`, which its class lacks" : "";
}

void leave_a_gap(Subject& subject, std::string gap) {
  subject.histories.push_back(
      {.steps = SymbolicType::sequence(Kind::kTuple, SymbolicType::one_of({})),
       .gap = std::move(gap)});
}

}  // namespace

void look_past_decorators(Session& session, Subject& subject, const Value& function,
                          Circumstances circumstances) {
  Machine& machine = session.machine;
  if (std::string obstacle = obstacle_to_binding(machine, subject);
      circumstances.shared_state && !obstacle.empty())
    leave_a_gap(subject, std::move(obstacle));
  if (same(subject.callee, function)) return;
  if (circumstances.shared_state && !subject.command.is_bound() &&
      fails_only_by_name(session, subject))
    leave_a_gap(subject, "its decorator fails if the arguments are passed by name");
  if (!same(unwrapped(machine, subject.callee), function)) return;
  if (!subject.command.is_bound()) {
    const Leaf leaf = call_blindly(machine, subject);
    const bool is_context_manager = circumstances.shared_state && subject.code->is_resumable() &&
                                    subject.code->kind != ir::Code::Kind::kCoroutine &&
                                    leaf.ending.is(Ending::Kind::kReturn) &&
                                    leaf.ending.value.is(Kind::kInstance);
    if (!is_context_manager && (!rejects_the_parameters(session, subject, leaf) ||
                                is_never_called_rightly(session, subject)))
      return;
    const auto has_handler = [](const ir::Site& site) { return site.handler != ir::kAbsent; };
    if (is_context_manager && std::ranges::any_of(subject.code->sites, has_handler))
      leave_a_gap(subject, "an exception in the body of its `with` is not tried");
    if (is_context_manager && subject.code->kind == ir::Code::Kind::kGenerator &&
        !yields_once(*subject.code))
      leave_a_gap(subject, "it may not yield exactly once, which its `with` needs");
  }
  for (; !same(subject.callee, function); subject.path_to_callee += ".__wrapped__")
    subject.callee = find_own_attribute(machine, subject.callee, "__wrapped__");
}

}  // namespace everypath
