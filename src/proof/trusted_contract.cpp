// What a call can do if the function's body is `...`, so that its contract is taken at its word.

#include <algorithm>
#include <vector>

#include "model/abstraction/generalize.h"
#include "proof/clauses.h"
#include "proof/modular_calls.h"

namespace everypath {
namespace {

Value any_value(Machine& machine, const SymbolicTypeRef& type) {
  return symbolic_value(machine,
                        machine.new_root(Root::Role::kAbstraction, "value", "any value", type));
}

/// A postcondition that raises whatever the call does, or null. Supposing it would rule out all
/// that follows the call.
const ir::Clause* senseless_clause(Machine& machine, const Signature& signature) {
  const Frame& frame = machine.frame();
  const ir::Code& code = frame.code();
  const std::vector<NamedValue> captured = captured_variables(machine, frame);
  for (const ir::Clause& clause : code.contract.post) {
    const Summary summary(machine, [&] {
      std::vector<Value> before;
      std::vector<Value> after;
      for (const SymbolicTypeRef& type : signature.parameters) {
        before.push_back(any_value(machine, type));
        after.push_back(any_value(machine, type));
      }
      std::vector<NamedValue> variables =
          after_call(machine, code, after, before, any_value(machine, signature.result));
      variables.insert(variables.end(), captured.begin(), captured.end());
      return call_clause(machine, clause, frame.module, variables);
    });
    if (summary.raises().is_true()) return &clause;
  }
  return nullptr;
}

}  // namespace

void ModularCalls::trust(Machine& machine, Behaviour& behaviour, const Signature& signature) {
  const ir::Code& code = *behaviour.code;
  const std::optional<std::vector<Value>> raises =
      listed_exceptions(machine, code, behaviour.module);
  behaviour.is_valid = signature.result && raises;
  if (!behaviour.is_valid) return;
  if (const ir::Clause* clause = senseless_clause(machine, signature)) {
    behaviour.is_valid = false;
    behaviour.refusal =
        fmt::format("`{}` in the contract of {} raises for every result", clause->text, code.name);
    return;
  }
  behaviour.result = signature.result;
  for (const Value& type : *raises) behaviour.raisings.push_back({type});
  for (std::size_t at = 0; at < behaviour.parameters.size(); ++at) {
    const SymbolicTypeRef& type = behaviour.parameters[at];
    if (!makes_objects(*type)) continue;
    const bool is_flat =
        type->form == SymbolicType::Form::kSequence || type->form == SymbolicType::Form::kTable;
    behaviour.is_valid = behaviour.is_valid && is_flat &&
                         std::ranges::none_of(type->parts, [](const SymbolicTypeRef& part) {
                           return makes_objects(*part);
                         });
    behaviour.changed[at] = type;
  }
  behaviour.notes.push_back(
      {Note::Kind::kAssumption, fmt::format("the contract of {} is trusted", code.qualified_name)});
}

}  // namespace everypath
