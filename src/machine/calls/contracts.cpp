#include "machine/calls/contracts.h"

#include <algorithm>
#include <memory>
#include <string_view>

#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "support/ranges.h"

namespace everypath {
namespace {

/// A constructor serves its own class alone, and a mangled name overrides nothing.
bool can_override(const ir::Code& code) {
  const std::string_view name = code.name;
  return code.module->is_project() && name != code.qualified_name && name != "__init__" &&
         name != "__new__" && (!name.starts_with("__") || name.ends_with("__"));
}

/// `.fset` or `.fdel` for such a part of a property.
std::string_view accessor_role(const ir::Code& code) {
  const auto& definitions = code.module->definitions;
  const auto found = std::ranges::find(definitions, &code, &ir::Definition::code);
  if (found == definitions.end()) return "";
  return std::string_view(found->name).substr(code.qualified_name.size());
}

bool is_positional(const ir::Parameter& parameter) {
  return parameter.kind <= ParameterKind::kPositionalOrKeyword;
}

bool mentions_parameter(const ir::Contract& contract, const std::string& name) {
  const auto has_it = [&](const ir::Clause& clause) {
    return contains(clause.code->parameters, name, &ir::Parameter::name);
  };
  return std::ranges::any_of(contract.pre, has_it) || std::ranges::any_of(contract.post, has_it);
}

/// The position of the parameter of `bound` that gets what `code` takes at `position`.
std::optional<std::size_t> counterpart(const ir::Code& code, std::size_t position,
                                       const ir::Code& bound) {
  const ir::Parameter& parameter = code.parameters[position];
  if (is_positional(parameter) && position < bound.parameters.size() &&
      is_positional(bound.parameters[position]))
    return position;
  const auto found = std::ranges::find_if(bound.parameters, [&](const ir::Parameter& other) {
    const bool is_variadic = parameter.kind == ParameterKind::kVarPositional ||
                             parameter.kind == ParameterKind::kVarKeyword;
    return is_variadic ? other.kind == parameter.kind : other.name == parameter.name;
  });
  if (found == bound.parameters.end()) return std::nullopt;
  return static_cast<std::size_t>(found - bound.parameters.begin());
}

}  // namespace

std::vector<NamedValue> WrittenContract::name_arguments(Machine& machine, const ir::Code& bound,
                                                        Values arguments) const {
  std::vector<NamedValue> named;
  for (std::size_t at = 0; at < code->parameters.size(); ++at) {
    const std::string& name = code->parameters[at].name;
    if (const std::optional<std::size_t> position = counterpart(*code, at, bound)) {
      named.push_back({name, arguments[*position]});
    } else if (mentions_parameter(code->contract, name)) {
      machine.unsupported("{} inherits a clause about `{}`, but has no such parameter",
                          bound.qualified_name, name);
    }
  }
  return named;
}

bool WrittenContract::lets_change(const ir::Code& bound, std::size_t position) const {
  const std::optional<std::size_t> own = counterpart(bound, position, *code);
  const std::optional<ir::MutationClause>& clause = code->contract.mutation;
  return !own || !clause || contains(clause->names, code->parameters[*own].name);
}

std::vector<WrittenContract> contracts_of(Machine& machine, const ir::Code& code,
                                          const Value& module, const Value& owner) {
  std::vector<WrittenContract> found{{&code, module}};
  if (!owner.is(Kind::kClass) || !can_override(code)) return found;
  bool is_inherited = false;
  for (const Value& type : resolution_order(machine, owner)) {
    if (!type.is(Kind::kClass) || !machine.read<Class>(type).body.is_bound()) continue;
    const auto& body = machine.read<Function>(machine.read<Class>(type).body);
    if (!body.routine->code->module->is_project()) continue;
    const auto& members = body.routine->code->children;
    if (!is_inherited) {
      is_inherited = contains(members, &code, &std::unique_ptr<ir::Code>::get);
      continue;
    }
    for (const std::unique_ptr<ir::Code>& member : members) {
      if (!member->contract.empty() && member->name == code.name &&
          accessor_role(*member) == accessor_role(code))
        found.push_back({member.get(), body.module});
    }
  }
  return found;
}

const WrittenContract& with_precondition(const std::vector<WrittenContract>& contracts) {
  const auto found = std::ranges::find_if(
      contracts, [](const WrittenContract& each) { return !each->pre.empty(); });
  return found == contracts.end() ? contracts.front() : *found;
}

std::optional<Precondition> precondition_of(Machine& machine, const Frame& frame) {
  const ir::Code& code = frame.code();
  WrittenContract contract{&code, frame.module};
  if (code.contract.pre.empty() && !code.parameters.empty() && can_override(code)) {
    const Value& receiver = frame.registers[0];
    const Value owner = receiver.is(Kind::kInstance) ? class_of(machine, receiver) : receiver;
    contract = with_precondition(contracts_of(machine, code, frame.module, owner));
  }
  if (contract->pre.empty()) return std::nullopt;
  std::vector<NamedValue> variables = contract.name_arguments(machine, code, frame.registers);
  for (const ir::Variable& variable : code.variables) {
    if (variable.captured) variables.push_back({variable.name, value_of(machine, frame, variable)});
  }
  return Precondition{std::move(contract), std::move(variables)};
}

}  // namespace everypath
