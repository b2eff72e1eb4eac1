#include "proof/modular_calls.h"

#include <algorithm>
#include <iterator>

#include "explore/search.h"
#include "model/abstraction/renewal.h"
#include "model/errors/exceptions.h"
#include "model/memory/reachability.h"
#include "model/type.h"
#include "proof/prover.h"
#include "support/ranges.h"

namespace everypath {
namespace {

bool calls_itself(const ir::Code& code) {
  return std::ranges::any_of(code.instructions, [&](const ir::Instruction& instruction) {
    return instruction.opcode == ir::Opcode::kLoadGlobal &&
           code.names[instruction.index] == code.name;
  });
}

bool is_active_below(const Frame& frame) {
  for (const Frame* outer = frame.caller.get(); outer; outer = outer->caller.get()) {
    if (outer->routine == frame.routine) return true;
  }
  return false;
}

/// The objects that a function can get at other than through its arguments.
std::vector<bool> reachable_from(const Heap& heap, const Value& module,
                                 const std::map<Ref, Value>& hidden) {
  Reachability reach(heap);
  reach.add_old_objects();
  reach.add(module);
  reach.add(State::module_table());  // by an `import` of its own
  // A symbolic value in a global does not point to the objects that were read out of it.
  for (const NamedObject& named : heap.named_objects()) {
    if (is_edited_within(heap, named)) reach.add(named.object);
  }
  for (const auto& [ref, object] : hidden) {
    if (heap.holds(ref)) reach.add(object);
  }
  return reach.reached();
}

/// Whether `other` holds the very same objects at all the references that are `wanted` of `heap`.
bool are_shared(const std::vector<bool>& wanted, const Heap& heap, const Heap& other) {
  return std::ranges::none_of(other.changed_since(heap), [&](Ref ref) { return wanted[ref]; });
}

/// Whether the objects that neither heap has read yet have the same content in both.
bool have_same_renewals(const Heap& heap, const Heap& other) {
  const auto holds_in_both = [&](const NamedObject& named) {
    if (!renewal_in(named)) return true;
    const Renewal ours = renewal_of(heap, *named.place);
    const Renewal theirs = renewal_of(other, *named.place);
    return ours.content == theirs.content && ours.lengths == theirs.lengths;
  };
  return std::ranges::all_of(heap.named_objects(), holds_in_both) &&
         std::ranges::all_of(other.named_objects(), holds_in_both);
}

/// Whether the arguments have the declared types, and share no object with each other or with
/// what is `visible` to the function anyway.
bool arguments_fit(Machine& machine, const std::vector<SymbolicTypeRef>& declared,
                   const std::vector<bool>& visible) {
  const Frame& frame = machine.frame();
  const Heap& heap = machine.heap();
  Heap shared = heap;
  shared.sweep(visible);
  Generalizer generalizer(heap, shared);
  for (std::size_t at = 0; at < declared.size(); ++at) {
    if (!includes(declared[at], generalizer.symbolic_type_of(frame.registers[at]))) return false;
  }
  return true;
}

Storage content_storage(const Value& argument) {
  if (argument.is(Kind::kList)) return {Storage::Kind::kItems, argument.ref()};
  return {
      .kind = Storage::Kind::kEntries, .object = argument.ref(), .kind_of_table = argument.kind()};
}

}  // namespace

std::optional<std::vector<Value>> listed_exceptions(Machine& machine, const ir::Code& code,
                                                    const Value& module) {
  std::vector<Value> types;
  for (const ir::Clause& clause : code.contract.raises) {
    State scratch = machine.state();
    const Ending listed =
        perform(machine, scratch, [&] { return call_clause(machine, clause, module, {}); });
    const bool is_new = listed.value.is_on_heap() && !(listed.value.ref() & Step::kPreludeBit) &&
                        !machine.heap().holds(listed.value.ref());
    if (!listed.is(Ending::Kind::kReturn) || is_new || !is_exception_class(machine, listed.value))
      return std::nullopt;
    types.push_back(listed.value);
  }
  return types;
}

Value shallow_copy(Machine& machine, const Value& argument) {
  const bool is_container =
      argument.is(Kind::kList) || argument.is(Kind::kDict) || argument.is(Kind::kSet);
  return is_container ? machine.allocate(argument.kind(), machine.read<Object>(argument).clone())
                      : argument;
}

std::vector<NamedValue> after_call(Machine& machine, const ir::Code& code, Values arguments,
                                   Values before, const Value& result) {
  std::vector<NamedValue> variables{{"_", result}, {"__return__", result}};
  auto old = make_rc<Instance>(Value(object_type()));
  for (std::size_t at = 0; at < code.parameters.size(); ++at) {
    variables.push_back({code.parameters[at].name, arguments[at]});
    old->attributes.set(Name(code.parameters[at].name), before[at]);
  }
  variables.push_back({"__old__", machine.allocate(Kind::kInstance, old)});
  return variables;
}

std::vector<const ir::Clause*> ModularCalls::postconditions(const ir::Code& code) const {
  std::vector<const ir::Clause*> clauses;
  for (const ir::Clause& clause : code.contract.post) clauses.push_back(&clause);
  const auto& summaries = prover_.abstractions().summaries;
  if (const auto given = summaries.find(&code); given != summaries.end()) {
    for (const ir::Clause& clause : given->second) clauses.push_back(&clause);
  }
  return clauses;
}

bool ModularCalls::applies_to(const Frame& frame) const {
  const ir::Code& code = frame.code();
  if (!frame.caller || frame.depth <= 1 || code.kind != ir::Code::Kind::kFunction) return false;
  if (has_trusted_contract(code)) return true;
  const Abstractions& abstractions = prover_.abstractions();
  if (code.captured_count > 0) return false;
  if (abstractions.summaries.contains(&code)) return true;
  if (code.contract.post.empty()) return false;
  return abstractions.calls == Abstractions::Calls::kAll ||
         (abstractions.calls == Abstractions::Calls::kRecursive &&
          (calls_itself(code) || is_active_below(frame)));
}

void ModularCalls::note_hidden_objects(const SymbolicType& type, bool is_inside) {
  if (is_inside && type.form == SymbolicType::Form::kConstant && type.value.is_on_heap())
    hidden_.emplace(type.value.ref(), type.value);
  is_inside = is_inside || type.form == SymbolicType::Form::kSequence ||
              type.form == SymbolicType::Form::kTable;
  for (const SymbolicTypeRef& part : type.parts) note_hidden_objects(*part, is_inside);
}

ModularCalls::Behaviour* ModularCalls::behaviour_of(Machine& machine,
                                                    const std::vector<bool>& visible) {
  const Frame& frame = machine.frame();
  const auto still_holds = [&](const Behaviour& known) {
    // It was proved of the globals as they were then.
    return known.code == &frame.code() && same(known.module, frame.module) &&
           are_shared(visible, machine.heap(), known.heap) &&
           are_shared(known.visible, known.heap, machine.heap()) &&
           have_same_renewals(known.heap, machine.heap());
  };
  if (const auto known = std::ranges::find_if(behaviours_, still_holds); known != behaviours_.end())
    return &*known;
  // A recursion that changes a global would begin a new proof at each depth.
  if (contains(being_proved_, &frame.code())) return nullptr;

  const Signature signature = signatures_(frame.code(), frame.module);
  Behaviour& behaviour = behaviours_.emplace_back(Behaviour{.code = &frame.code(),
                                                            .module = frame.module,
                                                            .heap = machine.heap(),
                                                            .visible = visible,
                                                            .parameters = signature.parameters});
  behaviour.changed.resize(behaviour.parameters.size());
  if (contains(behaviour.parameters, SymbolicTypeRef())) {
    behaviour.is_valid = false;
  } else if (has_trusted_contract(frame.code())) {
    trust(machine, behaviour, signature);
  } else {
    prove(machine, behaviour);
  }
  return &behaviour;
}

void ModularCalls::note_recursion(Machine& machine, const Behaviour& behaviour) {
  const std::vector<const SymbolicInput*>& roots = *behaviour.arguments;
  Turn turn{.state = machine.snapshot(), .horizon = {0}};
  // Inside the proof of another function, the path knows nothing of those arguments.
  for (std::size_t at = 0; being_proved_.back() == behaviour.code && at < roots.size(); ++at)
    turn.follow(*roots[at], quantity_of(machine.state(), {.slot = static_cast<ir::Register>(at)}));
  prover_.cycles_.add(behaviour.arguments, std::move(turn));
}

Value ModularCalls::apply(Machine& machine, Behaviour& behaviour) {
  const Frame& frame = machine.frame();
  const ir::Code& code = frame.code();
  const Location call{&frame.caller->code(), frame.caller->site().span};
  const auto arbitrary = [&](std::string_view name, std::string_view what,
                             const SymbolicTypeRef& type) {
    const std::string description =
        fmt::format("{} the call of {} at line {}", what, code.name, call.span.line);
    note_hidden_objects(*type);
    return symbolic_value(machine,
                          machine.new_root(Root::Role::kAbstraction, name, description, type));
  };
  behaviour.is_used = true;
  if (behaviour.arguments && !prover_.is_probing()) note_recursion(machine, behaviour);

  // The clauses see new objects in place of the arguments, which are only written at the end.
  const Values before = Values(frame.registers).first(code.parameters.size());
  std::vector<Value> after(before.begin(), before.end());
  for (std::size_t at = 0; at < after.size(); ++at) {
    if (behaviour.changed[at])
      after[at] = arbitrary(code.parameters[at].name, "the argument after", behaviour.changed[at]);
  }
  machine.state().notes.add(
      {.kind = Note::Kind::kAbstraction,
       .text = fmt::format("the contract of {} stands for the call", code.name),
       .where = call,
       .is_written = !code.contract.post.empty() || has_trusted_contract(code)});
  for (const Note& note : behaviour.notes) machine.state().notes.add(note);
  if (!behaviour.is_proved)
    machine.approximate(Approximation::kUnder, "the contract is not inductive");

  const auto raising = std::ranges::find_if(behaviour.raisings, [&](const Raising& /*each*/) {
    return machine.decide(
        arbitrary("raises", "whether there is an exception in", SymbolicType::boolean()).as_bool());
  });
  Value result;
  if (raising == behaviour.raisings.end()) {
    result = arbitrary(code.name, "the result of", behaviour.result);
    std::vector<Value> old;
    for (const Value& argument : before) old.push_back(shallow_copy(machine, argument));
    std::vector<NamedValue> variables = after_call(machine, code, after, old, result);
    std::ranges::move(captured_variables(machine, frame), std::back_inserter(variables));
    for (const ir::Clause* clause : postconditions(code)) {
      if (!prover_.is_probing())
        machine.assume(clause_holds(machine, *clause, frame.module, variables));
    }
    if (!prover_.is_probing() && prover_.abstractions().summaries.contains(&code))
      prover_.suppose_summary(machine, code, variables);
  }
  for (std::size_t at = 0; at < after.size(); ++at) {
    if (behaviour.changed[at]) replace(machine, content_storage(before[at]), after[at]);
  }
  if (result.is_bound()) return result;

  auto exception = make_rc<Instance>(raising->type);
  exception->attributes.set(
      "args", make_opaque("the arguments of an exception that a contract allows are not known"));
  exception->raised = raising->site.value_or(RaiseSite{frame.caller->routine, call.span});
  machine.raise(machine.allocate(Kind::kInstance, exception));
}

std::optional<Value> ModularCalls::stand_in(Machine& machine) {
  // A script drains a generator that its function returns, which a caller would get as it is.
  if (!being_proved_.empty() && !machine.frame().caller &&
      &machine.frame().code() != being_proved_.back()) {
    machine.unsupported("a contract cannot stand for a generator");
  }
  if (!applies_to(machine.frame())) return std::nullopt;
  const std::vector<bool> visible = reachable_from(machine.heap(), machine.frame().module, hidden_);
  Behaviour* behaviour = behaviour_of(machine, visible);
  if (behaviour && behaviour->is_valid && arguments_fit(machine, behaviour->parameters, visible))
    return apply(machine, *behaviour);
  if (behaviour && !behaviour->refusal.empty()) machine.unsupported("{}", behaviour->refusal);
  if (has_trusted_contract(machine.frame().code())) {
    machine.unsupported("this call of {} is outside the types that its contract declares",
                        machine.frame().code().name);
  }
  return std::nullopt;
}

}  // namespace everypath
