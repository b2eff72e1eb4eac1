#include "analysis/inputs/history.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <utility>

#include "analysis/inputs/types/type_reader.h"
#include "machine/calls/calls.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/namespaces.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

constexpr std::size_t kMostOperations = 24;

/// The special methods by which users change an object.
constexpr std::array<std::string_view, 14> kPublicSpecials{
    "__call__", "__delitem__", "__enter__", "__exit__", "__getitem__", "__iadd__", "__iand__",
    "__imul__", "__ior__",     "__isub__",  "__iter__", "__ixor__",    "__next__", "__setitem__"};

/// A way to use an object or a module.
struct Operation {
  Name name;
  Value member;                   // as the class or module holds it
  Value function;                 // that runs
  std::string_view way = "call";  // or "get", "set", "delete" or "cache"
};

bool is_public(std::string_view name) {
  return !name.starts_with('_') || std::ranges::count(kPublicSpecials, name) > 0;
}

void add_operations(Machine& machine, Name name, const Value& member,
                    std::vector<Operation>& found) {
  const std::vector<Value> functions = functions_in(machine, member);
  if (functions.empty()) return;
  const std::string kind = member.is(Kind::kInstance) ? type_name(machine, member) : "";
  if (kind == "staticmethod" || kind == "classmethod") return;
  if (kind.ends_with("cached_property"))
    return found.push_back({name, member, functions.back(), "cache"});
  if (kind != "property") return found.push_back({name, member, functions.back()});
  for (const auto& [role, way] : {std::pair(Name("fget"), "get"), std::pair(Name("fset"), "set"),
                                  std::pair(Name("fdel"), "delete")}) {
    const std::vector<Value> accessor =
        functions_in(machine, find_own_attribute(machine, member, role));
    if (!accessor.empty()) found.push_back({name, member, accessor.back(), way});
  }
}

/// The methods and accessors of a class, private ones too.
std::vector<Operation> operations_of(Machine& machine, const Value& type) {
  std::vector<Operation> found;
  std::set<std::string_view> hidden;
  for (const Value& ancestor : resolution_order(machine, type)) {
    if (!ancestor.is(Kind::kClass)) continue;
    for (const auto& [name, member] : machine.read<Class>(ancestor).attributes.entries()) {
      if (hidden.insert(name.text()).second) add_operations(machine, name, member, found);
    }
  }
  return found;
}

/// Those of a class that an instance may hide.
std::set<std::string_view> data_attributes_of(Machine& machine, const Value& type) {
  std::set<std::string_view> names;
  for (const Value& ancestor : resolution_order(machine, type)) {
    if (!ancestor.is(Kind::kClass)) continue;
    for (const auto& [name, member] : machine.read<Class>(ancestor).attributes.entries()) {
      if (!is_dunder(name) && functions_in(machine, member).empty()) names.insert(name.text());
    }
  }
  return names;
}

bool is_constructor(const Operation& operation) {
  return operation.name == "__init__" || operation.name == "__post_init__" ||
         operation.name == "__new__" || operation.name == "__attrs_post_init__" ||
         operation.name == "__setstate__";
}

/// Any values of its fields' types make a plain record, so only other assignments add to them.
bool is_plain_record(const SymbolicType& object) {
  return object.form == SymbolicType::Form::kRecord && !object.validator.is_bound();
}

bool assigns_attributes(SideEffects& effects, const Value& method) {
  return std::ranges::any_of(effects.reached_from(method), [&](const Value& function) {
    return !effects.of(function).own_attributes.empty();
  });
}

bool adds_states(SideEffects& effects, const Operation& operation, const SymbolicType& object) {
  if (!is_public(operation.name.text())) return false;
  if (operation.way == "cache") return true;
  return effects.may_change(operation.function, 0) &&
         (!is_plain_record(object) || assigns_attributes(effects, operation.function));
}

bool plainly_retypes(const DirectEffects& effects, const SymbolicType& record) {
  const auto admits = [&](std::string_view name, Kind kind) {
    const auto field = std::ranges::find(record.names, name);
    if (field == record.names.end()) return false;
    const SymbolicType& part =
        record.parts[static_cast<std::size_t>(field - record.names.begin())]->resolved();
    return kind == Kind::kUnbound || part.admits(kind);
  };
  const auto all_admit = [&](const std::set<std::string_view>& names, Kind kind) {
    return std::ranges::all_of(names, [&](std::string_view name) { return admits(name, kind); });
  };
  return !effects.deleted_attributes.empty() ||
         !all_admit(effects.own_attributes, Kind::kUnbound) ||
         !all_admit(effects.cleared_attributes, Kind::kNone) ||
         !all_admit(effects.divided_attributes, Kind::kFloat);
}

/// The functions that tell whether a call meets the `pre:` of `function`.
Value preconditions_of(Machine& machine, const Value& function) {
  const Function defined = machine.read<Function>(function);
  std::vector<Value> tests;
  for (const ir::Clause& clause : defined.routine->code->with_body().contract.pre)
    tests.push_back(make_function(machine, *clause.code, defined.module, {}));
  return make_tuple(std::move(tests));
}

/// As `runtime.history` describes a step. Its text is how a script takes it, after the object.
SymbolicTypeRef step_type(Machine& machine, const Operation& operation,
                          const TypeReader::Signature& signature, Notation notation) {
  const auto constant = [](Value value) { return SymbolicType::constant(std::move(value), ""); };
  const ir::Code& code = *machine.read<Function>(operation.function).routine->code;
  std::vector<Value> keywords;
  std::vector<Value> parameters;
  for (const TypeReader::Field& field : signature.fields) keywords.push_back(make_str(field.name));
  for (const ir::Parameter& parameter : code.parameters)
    parameters.push_back(make_str(parameter.name));
  auto step = make_rc<SymbolicType>(*SymbolicType::tuple({constant(
      make_tuple({operation.member, make_str(operation.name.text()), make_str(operation.way),
                  make_tuple(std::move(keywords)), make_tuple(std::move(parameters)),
                  preconditions_of(machine, operation.function)}))}));
  step->names = {""};
  step->fallbacks = {{}};
  for (const TypeReader::Field& field : signature.fields) {
    step->names.push_back(field.name);
    step->parts.push_back(field.type);
    step->fallbacks.push_back(same(operation.member, operation.function) ? field.fallback
                                                                         : SymbolicTypeRef());
  }
  if (operation.way == "call") {
    notation.pieces.insert(
        notation.pieces.end(),
        {{.text = "("}, {.kind = Notation::Piece::Kind::kArguments}, {.text = ")"}});
  } else if (operation.way == "delete") {
    notation.pieces = {{.text = fmt::format(".__delattr__('{}')", operation.name.text())}};
  } else if (operation.way == "set") {
    notation.pieces.insert(notation.pieces.end(),
                           {{.text = " = "}, {.kind = Notation::Piece::Kind::kPart, .part = 1}});
  }
  step->notation = std::move(notation);
  step->text = code.qualified_name;
  step->value = operation.function;  // which tells two steps apart
  if (!signature.is_complete) {
    step->approximation = Approximation::kUnder;
    step->caveat = fmt::format("not all arguments of {}() are tried", code.qualified_name);
  }
  return step;
}

/// A call of a generator or coroutine function does nothing by itself.
bool runs_when_called(Machine& machine, const Value& function) {
  return machine.read<Function>(function).routine->code->kind == ir::Code::Kind::kFunction;
}

History history_of(std::vector<SymbolicTypeRef> steps, std::string gap) {
  if (steps.size() > kMostOperations) {
    steps.resize(kMostOperations);
    gap = fmt::format("only {} of the calls that may come before it are tried", kMostOperations);
  }
  return {.steps = SymbolicType::sequence(Kind::kTuple, SymbolicType::one_of(steps)),
          .gap = std::move(gap)};
}

/// Those that its opening statements set to constants, so that their past does not matter.
std::vector<LastingPlace> globals_reset_by(const Function& function) {
  const ir::Code& code = *function.routine->code;
  std::vector<LastingPlace> reset;
  for (const ir::Instruction& instruction : code.instructions) {
    if (instruction.opcode == ir::Opcode::kMove && !instruction.a.is_register()) continue;
    if (instruction.opcode != ir::Opcode::kStoreGlobal) break;
    const std::string& name = code.names[instruction.index];
    const auto mentions_it = [&](const ir::Clause& clause) {
      return std::ranges::count(clause.code->names, name) > 0;
    };
    if (std::ranges::none_of(code.contract.pre, mentions_it))
      reset.push_back({function.module.ref(), name});
  }
  return reset;
}

LastingPlaces globals_read_from(Machine& machine, SideEffects& effects, const Value& function) {
  LastingPlaces read;
  for (const Value& reached : effects.reached_from(function)) {
    const LastingPlaces& own = effects.of(reached).read_places;
    read.insert(own.begin(), own.end());
  }
  for (const LastingPlace& reset : globals_reset_by(machine.read<Function>(function)))
    read.erase(reset);
  return read;
}

/// Says what a module that is not imported may do to one of the globals; empty if nothing.
std::string distant_change(Machine& machine, SideEffects& effects, const LastingPlaces& read) {
  for (const auto& [holder, name] : read) {
    const auto* module = (holder & Step::kPreludeBit) == 0
                             ? dynamic_cast<const Module*>(&machine.heap().at(holder))
                             : nullptr;
    const Value* value = module ? module->globals.find(Name(name)) : nullptr;
    if (!value || value->is(Kind::kModule) || value->is(Kind::kFunction)) continue;
    const std::string writer = effects.distant_writer({Kind::kModule, holder}, std::string(name));
    if (!writer.empty()) return fmt::format("what {} does to {} is not tried", writer, name);
  }
  return "";
}

}  // namespace

std::string unlived_caveat(const SymbolicType& object) {
  return fmt::format("this {} is only tried as its constructor leaves it", object.text);
}

ObjectLife life_of(Machine& machine, SideEffects& effects, const SymbolicType& object) {
  ObjectLife life;
  if (object.kind != Kind::kInstance) return life;
  const Value& type = object.instance_of;
  if (find_own(machine, type, "__everypath_immutable__").is_bound()) return life;
  std::set<std::string_view> attributes = data_attributes_of(machine, type);
  attributes.insert(object.names.begin(), object.names.end());
  for (const std::string_view name : effects.attributes_given_to(type)) {
    if (!find_in_type(machine, type, machine.intern(name)).is_bound()) attributes.insert(name);
  }
  for (const Operation& operation : operations_of(machine, type)) {
    const DirectEffects& direct = effects.of(operation.function);
    attributes.insert(direct.own_attributes.begin(), direct.own_attributes.end());
    for (const std::string_view name : direct.consulted_attributes) {
      if (!find_in_type(machine, type, machine.intern(name)).is_bound()) attributes.insert(name);
    }
    if (is_constructor(operation)) continue;
    // Anybody may assign to a field, and so outdate what was computed from it.
    if (operation.way == "cache" && object.form == SymbolicType::Form::kRecord &&
        !object.names.empty())
      life.outside_change = object.names[0];
    life.changes_in_hiding = life.changes_in_hiding || operation.way == "cache" ||
                             (is_plain_record(object) ? plainly_retypes(direct, object)
                                                      : adds_states(effects, operation, object));
  }
  if (is_frozen(machine, type)) return {.changes_in_hiding = life.changes_in_hiding};
  for (const std::string_view name : attributes) {
    const bool is_free = is_plain_record(object) && std::ranges::count(object.names, name) > 0;
    if (!is_free && name != kAnyAttribute && effects.is_assigned_from_outside(type, name))
      life.outside_change = name;
  }
  return life;
}

bool is_frozen(Machine& machine, const Value& type) {
  const Value options = find_in_type(machine, type, "__dataclass_params__");
  return (&built_in_base(machine, type) == &tuple_type() && !machine.read<Class>(type).is_open) ||
         (options.is(Kind::kInstance) &&
          same(find_own_attribute(machine, options, "frozen"), Bool(true)));
}

void add_object_histories(Machine& machine, TypeReader& reader, SideEffects& effects,
                          Subject& subject) {
  for (std::size_t at = 0; at < subject.inputs.size(); ++at) {
    Input& input = subject.inputs[at];
    if (!input.is_used || (at == 0 && subject.is_constructor())) continue;
    std::vector<SymbolicTypeRef> steps;
    std::set<std::pair<Ref, std::string_view>> listed;
    std::string gap;
    input.type = amended(input.type, [&](SymbolicType& object) {
      if (!object.instance_of.is_bound() || object.kind != Kind::kInstance) return;
      if (object.caveat == unlived_caveat(object)) object.approximation.reset();
      for (const Operation& operation : operations_of(machine, object.instance_of)) {
        if (!adds_states(effects, operation, object) ||
            !listed.emplace(operation.function.ref(), operation.way).second)
          continue;
        if (!runs_when_called(machine, operation.function)) {
          gap = fmt::format("what {}.{} changes is not tried", object.text, operation.name.text());
          continue;
        }
        steps.push_back(step_type(machine, operation,
                                  reader.signature_of(operation.function, object.instance_of),
                                  {{{.text = fmt::format(".{}", operation.name.text())}}}));
      }
    });
    if (steps.empty() && gap.empty()) continue;
    subject.histories.push_back(history_of(std::move(steps), std::move(gap)));
    subject.histories.back().input = at;
  }
}

void add_global_history(Machine& machine, TypeReader& reader, SideEffects& effects,
                        const Value& function, Subject& subject) {
  const LastingPlaces read = globals_read_from(machine, effects, function);
  if (read.empty()) return;
  std::set<Ref> writers;
  std::optional<LastingPlaces> contents;
  // A closure may be reached from the function, and have no name in any module or class.
  std::vector<Writer> candidates;
  for (const Value& reached : effects.reached_from(function))
    candidates.push_back({reached, effects.places_changed_by(reached)});
  for (const std::vector<Writer>* some : {&std::as_const(candidates), &effects.writers()}) {
    for (const auto& [candidate, changed] : *some) {
      if (!changed.empty() && !contents) contents = with_contents(machine, read);
      if (contents && overlap(changed, *contents)) writers.insert(candidate.ref());
    }
  }
  std::string gap = distant_change(machine, effects, read);
  if (writers.empty() && gap.empty()) return;

  std::vector<SymbolicTypeRef> steps;
  for (const Value& candidate : effects.functions()) {
    const std::vector<Value> reached = effects.reached_from(candidate);
    const Function defined = machine.read<Function>(candidate);
    const auto writes = [&](const Value& each) { return writers.contains(each.ref()); };
    const Name name = machine.intern(defined.name);
    // Python calls a special method on behalf of whoever uses the class.
    const bool is_special = is_dunder(name) && defined.name.ends_with("__");
    if ((!is_public(defined.name) && !is_special) || std::ranges::none_of(reached, writes))
      continue;
    const Value* member =
        defined.name == defined.qualified_name && is_intact(machine, defined.module)
            ? machine.read<Module>(defined.module).globals.find(name)
            : nullptr;
    const SymbolicTypeRef callee = member ? reader.of_constant(*member) : SymbolicTypeRef();
    if (callee && callee->form == SymbolicType::Form::kConstant &&
        runs_when_called(machine, candidate)) {
      steps.push_back(step_type(machine, {name, callee->value, candidate},
                                reader.signature_of(candidate, {}, /*has_receiver=*/false),
                                callee->notation));
    } else {
      gap = fmt::format("what {} does to the globals is not tried", defined.qualified_name);
    }
  }
  for (const Ref writer : steps.empty() && gap.empty() ? writers : std::set<Ref>()) {
    const Function defined = machine.read<Function>({Kind::kFunction, writer});
    if (defined.name != defined.qualified_name)
      gap = fmt::format("what {} does to the globals is not tried", defined.qualified_name);
  }
  if (!steps.empty() || !gap.empty())
    subject.histories.insert(subject.histories.begin(),
                             history_of(std::move(steps), std::move(gap)));
}

}  // namespace everypath
