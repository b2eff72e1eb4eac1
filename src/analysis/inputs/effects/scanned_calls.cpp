// What the scan makes of calls.

#include <algorithm>
#include <string>
#include <variant>

#include "analysis/inputs/effects/effect_scan.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "support/utf8.h"

namespace everypath {

Reach EffectScan::record(const ir::Instruction& instruction, CallRole role,
                         DirectEffects::Call call) {
  if (call.targets.empty()) return {};
  ++(call.is_on_own_object ? changes_ : calls_);
  const std::uint32_t number = number_for(instruction, found_.calls, static_cast<unsigned>(role));
  for (const Value& earlier : found_.calls[number].targets) add_once(call.targets, earlier);
  found_.calls[number] = std::move(call);
  return Reach::of({.kind = Source::Kind::kResult, .index = number});
}

Reach EffectScan::call_special(const ir::Instruction& instruction, const Holding& object,
                               std::string_view name) {
  const bool is_own = object.ownership == Ownership::kOwn;
  if (!is_own && !object.known.is(Kind::kInstance)) return {};
  const std::vector<Value> methods =
      methods_of({.name = name, .known_holder = object.known, .is_of_own_object = is_own});
  return record(
      instruction, CallRole::kSpecial,
      {.targets = methods, .is_bound = true, .is_on_own_object = is_own, .receiver = object.reach});
}

EffectScan::Passed EffectScan::arguments_of(const Scope& scope,
                                            const ir::Instruction& instruction) {
  Passed passed;
  passed.call.is_written = true;
  if (instruction.opcode == ir::Opcode::kCallSpread) {
    passed.call.spread = scope[instruction.b].reach.part();
    passed.call.spread.add(scope[instruction.c].reach.part());
    passed.operands = {{.reach = passed.call.spread}};
    return passed;
  }
  for (const ir::Operand operand : scope.list_of(instruction))
    passed.operands.push_back(scope[operand]);
  if (passed.operands.empty()) return passed;
  const std::vector<std::uint32_t>& keywords = scope.code.lists[instruction.list].keywords;
  const std::size_t positional = passed.operands.size() - keywords.size();
  for (std::size_t at = 0; at < passed.operands.size(); ++at) {
    if (at < positional) {
      passed.call.positional.push_back(passed.operands[at].reach);
    } else {
      passed.call.keywords[scope.code.names[keywords[at - positional]]] = passed.operands[at].reach;
    }
  }
  return passed;
}

/// The functions that run if one of those is called.
std::vector<Value> EffectScan::functions_among(const Sources& sources) {
  std::vector<Value> functions;
  const auto add = [&](const Value& callable) {
    for (const Value& function : functions_in(machine_, callable)) add_once(functions, function);
  };
  for (const Source& source : sources.members()) {
    if (source.kind == Source::Kind::kPlace && source.is_deep) {
      for (const Value& table : values_at(machine_, source.place())) {
        for (const Value& function : project_.code_in(machine_, table).functions)
          add_once(functions, function);
      }
    }
    if (source.kind != Source::Kind::kDefinition) continue;
    const Value& defined = definitions_[source.index];
    if (!defined.is(Kind::kClass)) {
      add(defined);
      continue;
    }
    for (const Name name : {Name("__new__"), Name("__init__"), Name("__post_init__")})
      add(find_if_intact(machine_, defined, name));
  }
  std::erase_if(functions, [&](const Value& function) {
    return !machine_.read<Function>(function).routine->is_project();
  });
  return functions;
}

Reach EffectScan::call_nested(const Sources& callee, const DirectEffects::Call& call) {
  Reach result;
  for (const Source& source : callee.members()) {
    if (source.kind != Source::Kind::kNested) continue;
    NestedFunction& nested = nested_[source.index];
    for (std::size_t at = 0; at < nested.arguments.size(); ++at) {
      Reach argument = argument_for(call, nested.code->parameters, at);
      const ParameterKind kind = nested.code->parameters[at].kind;
      if (kind == ParameterKind::kVarPositional || kind == ParameterKind::kVarKeyword)
        argument = {.itself = {}, .parts = argument.all()};
      has_grown_ |= nested.arguments[at].add(argument);
    }
    result.add(nested.returned);
  }
  return result;
}

/// A function among the arguments may be called with the others, or with their parts.
void EffectScan::call_back(const ir::Instruction& instruction, const Holding& callee,
                           const Passed& passed) {
  std::vector<Source> callbacks;
  Sources others = callee.holder.parts;
  for (const Holding& operand : passed.operands) {
    for (const Source& source : operand.reach.itself.members()) {
      if (source.kind == Source::Kind::kNested ||
          (source.is_code() && !is_type(definitions_[source.index])))
        callbacks.push_back(source);
    }
    others.add(operand.reach.all());
  }
  if (callbacks.empty()) return;
  const Sources called(std::move(callbacks));
  others = others.without_code().at_most(Likelihood::kRemote);
  const DirectEffects::Call call{.targets = functions_among(called), .spread = {others, others}};
  call_nested(called, call);
  record(instruction, CallRole::kCallback, call);
}

/// The calls that stand for an operation on an attribute or a class. Nothing for any other.
std::optional<EffectScan::Holding> EffectScan::reflect(const Scope& scope,
                                                       const ir::Instruction& instruction,
                                                       const Holding& callee,
                                                       const Passed& passed) {
  const std::string_view function = callee.name;
  if (function == "globals") return Holding{.reach = read({module_.ref(), kAnyAttribute})};
  if (function == "__new__" && is_constructing_) return Holding{.ownership = Ownership::kOwn};
  // `self.__setattr__(name, value)` has its object ahead of the arguments.
  const bool is_bound = callee.is_attribute && !is_type(callee.known_holder);
  const bool writes = function == "setattr" || function == "delattr" || function == "__setattr__" ||
                      function == "__delattr__";
  if (passed.operands.empty() || (callee.is_attribute && !writes)) return std::nullopt;
  const Holding object =
      is_bound
          ? Holding{.reach = callee.holder,
                    .ownership = callee.is_of_own_object ? Ownership::kOwn : Ownership::kForeign}
          : passed.operands[0];
  if (function == "super") return passed.operands.back();
  if (function == "type" && passed.operands.size() == 1) return class_of_held(object);
  if (function == "vars") return attribute(instruction, object, "__dict__");
  if (!writes && function != "getattr" && function != "hasattr") return std::nullopt;

  const std::span<const ir::Operand> operands = scope.list_of(instruction);
  const std::size_t at = is_bound ? 0 : 1;
  const auto* text = at < operands.size() && !operands[at].is_register()
                         ? std::get_if<std::u32string>(&scope.code.constants[operands[at].index()])
                         : nullptr;
  const std::string_view name = text ? project_.keep(encode_utf8(*text)) : kAnyAttribute;
  if (writes) {
    const bool deletes = function.find("del") != std::string_view::npos;
    assign(instruction, object, name, deletes ? Holding{.is_unset = true} : passed.operands.back());
    return Holding();
  }
  Holding member{.reach = object.reach.part(),
                 .name = name,
                 .is_attribute = true,
                 .holder = object.reach,
                 .is_of_own_object = object.ownership == Ownership::kOwn};
  if (text) member = attribute(instruction, object, name);
  if (passed.operands.size() > 2) member.reach.add(passed.operands[2].reach);
  member.known = {};
  return member;
}

/// What the call does if it goes to Python or a library.
EffectScan::Holding EffectScan::call_library(Scope& scope, const Holding& callee,
                                             const Passed& passed) {
  const std::vector<Holding>& operands = passed.operands;
  const bool is_unbound = is_type(callee.known_holder) && !operands.empty();
  const Reach object = is_unbound ? operands[0].reach : callee.holder;
  if (callee.is_attribute && is_changing_method(callee.name)) change(object.itself);
  if (const auto at = argument_changed_by(callee.name); at && *at < operands.size())
    change(operands[*at].reach.itself);
  if (const auto file = passed.call.keywords.find("file"); file != passed.call.keywords.end())
    change(file->second.itself.at_most(Likelihood::kIfContainer));
  if (callee.is_attribute && is_storing_method(callee.name) && !operands.empty()) {
    put_into(scope, callee.holder_register, operands.back().reach.all());
    if (!callee.name.starts_with("extend") && callee.name != "update")
      note_item(object, operands.back());
  }

  const Yield yield = yield_of(callee.name);
  Holding result{.traits = traits_of_result(callee.name)};
  if (yield == Yield::kScalar) return result;
  if (yield == Yield::kPart && callee.is_attribute) {
    result.reach = object.part();
    if (operands.size() > 1) result.reach.add(operands.back().reach);  // a default
    return result;
  }
  Sources sources = yield == Yield::kCopy ? object.parts : object.all();
  for (const Holding& operand : operands)
    sources.add(yield == Yield::kCopy ? operand.reach.parts : operand.reach.all());
  if (yield != Yield::kCopy) sources = sources.without_code();
  result.reach.parts = yield == Yield::kOther ? sources.at_most(Likelihood::kRemote) : sources;
  if (yield == Yield::kPart) result.reach.itself = sources.at_most(Likelihood::kIfContainer);
  return result;
}

/// The new object may keep a container, which the caller can then change behind its back.
void EffectScan::lend_arguments(Scope& scope, const ir::Instruction& instruction,
                                std::string_view type) {
  const Sources kept(
      {{.kind = Source::Kind::kAttribute, .name = kKeptArgument, .annotation = type}});
  for (const ir::Operand operand : scope.list_of(instruction)) {
    if (operand.is_register() && (scope[operand].traits & trait::kContainer))
      scope.registers[operand.index()].reach.itself.add(kept);
  }
}

EffectScan::Holding EffectScan::call(Scope& scope, const ir::Instruction& instruction) {
  const Holding callee = scope[instruction.a];
  Passed passed = arguments_of(scope, instruction);
  const bool is_defined = callee.known.is(Kind::kFunction) &&
                          machine_.read<Function>(callee.known).routine->is_project();
  if (auto result = is_defined ? std::nullopt : reflect(scope, instruction, callee, passed))
    return *std::move(result);
  if (callee.name != "cast") {
    for (const Holding& operand : passed.operands) note_types(operand);
  }
  call_back(instruction, callee, passed);

  DirectEffects::Call& call = passed.call;
  if (callee.is_attribute) call.targets = methods_of(callee);
  const bool is_method = !call.targets.empty();
  const bool makes_object = callee.known.is(Kind::kClass);
  if (!is_method && (!callee.is_attribute || callee.is_of_own_object || makes_object))
    call.targets = functions_among(callee.reach.itself);
  call.is_bound = makes_object || (is_method && !is_type(callee.known_holder));
  if (!makes_object) call.receiver = callee.holder;
  call.is_on_own_object = call.is_bound ? callee.is_of_own_object
                                        : !passed.operands.empty() &&
                                              passed.operands[0].ownership != Ownership::kForeign;
  for (const Value& target : callee.name == kAnyAttribute ? call.targets : std::vector<Value>())
    add_once(found_.callees, target);

  // A method that is known by its name alone may be a library's as well.
  const bool is_settled = is_defined || (is_method && callee.is_of_own_object);
  Holding result = is_settled ? Holding() : call_library(scope, callee, passed);
  result.reach.add(call_nested(callee.reach.itself, call));
  result.reach.add(call_special(instruction, callee, "__call__"));
  const Reach returned = record(instruction, CallRole::kDirect, call);
  if (makes_object) {
    result.annotation = project_.keep(class_name(machine_, callee.known));
    if (holds_state(machine_, callee.known)) lend_arguments(scope, instruction, result.annotation);
    return result;
  }
  result.reach.add(returned);
  if (is_defined) {
    const ir::Code& code = *machine_.read<Function>(callee.known).routine->code;
    result.traits = traits_of_annotation(code.returns);
    if (code.is_resumable()) result.traits |= trait::kRestless;
  } else if (!callee.is_attribute && !callee.known.is_bound() && callee.name.empty()) {
    result.traits |= callee.traits & trait::kRestless;
  }
  if (callee.is_attribute && !is_method) {
    for (const Source& source : callee.reach.itself.members()) {
      if (source.kind == Source::Kind::kAttribute && !source.is_deep)
        found_.foreign_writes.insert({source.name, source.annotation, ForeignWrite::Manner::kUses});
    }
  }
  // A cache gives the same object each time.
  if (callee.known.is(Kind::kInstance) && type_name(machine_, callee.known) == "_lru_cache_wrapper")
    result.reach.add(read({callee.known.ref(), ""}));
  return result;
}

Reach argument_for(const DirectEffects::Call& call, std::span<const ir::Parameter> parameters,
                   std::size_t position) {
  const ir::Parameter& parameter = parameters[position];
  Reach given = call.spread;
  for (const auto& [keyword, argument] : call.keywords) {
    if (parameter.kind == ParameterKind::kVarKeyword || parameter.name == keyword)
      given.add(argument);
  }
  if (parameter.kind > ParameterKind::kVarPositional) return given;
  const std::size_t end =
      parameter.kind == ParameterKind::kVarPositional ? call.positional.size() : position + 1;
  for (std::size_t at = position; at < std::min(end, call.positional.size()); ++at)
    given.add(call.positional[at]);
  return given;
}

}  // namespace everypath
