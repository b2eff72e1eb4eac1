// The calls that an object may have seen, and the changes to it that no call stands for.

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <utility>

#include "analysis/inputs/effects/sure_attributes.h"
#include "analysis/inputs/histories/history.h"
#include "analysis/inputs/histories/steps.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/namespaces.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "support/ranges.h"

namespace everypath {
namespace {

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

/// Any values of its fields' types make a plain record, so only other assignments add to them.
bool is_plain_record(const SymbolicType& object) {
  return object.form == SymbolicType::Form::kRecord && !object.validator.is_bound();
}

/// Whether it puts an item into a field whose type lacks a built-in type that the item may have.
bool stores_misfits(const DirectEffects& effects, const SymbolicType& record) {
  constexpr std::array<std::string_view, 5> kPlainTypes{"None", "bytes", "float", "int", "str"};
  return std::ranges::any_of(effects.stored_items, [&](const auto& stored) {
    const auto field = std::ranges::find(record.names, stored.first);
    if (field == record.names.end()) return false;
    const std::string declared =
        record.parts[static_cast<std::size_t>(field - record.names.begin())]->describe();
    return std::ranges::any_of(names_in_annotation(stored.second), [&](std::string_view type) {
      return contains(kPlainTypes, type) && declared.find(type) == std::string::npos;
    });
  });
}

bool may_retype(SideEffects& effects, const Value& method, const SymbolicType& record) {
  return std::ranges::any_of(effects.reached_from(method), [&](const Value& function) {
    return !effects.of(function).own_attributes.empty() ||
           stores_misfits(effects.of(function), record);
  });
}

bool adds_states(Machine& machine, SideEffects& effects, const Operation& operation,
                 const SymbolicType& object) {
  if (!is_public_method(operation.name.text())) return false;
  if (operation.way == "cache") return true;
  // A decorator may change the object too.
  const std::vector<Value> functions = operation.way == "call"
                                           ? functions_in(machine, operation.member)
                                           : std::vector{operation.function};
  return std::ranges::any_of(functions, [&](const Value& function) {
    return effects.may_change(function, 0) &&
           (!is_plain_record(object) || may_retype(effects, function, object));
  });
}

/// Whether the record has such a field, and it can be of that kind, unless that is unbound.
bool field_admits(const SymbolicType& record, std::string_view name, Kind kind) {
  const auto field = std::ranges::find(record.names, name);
  if (field == record.names.end()) return false;
  const SymbolicType& part =
      record.parts[static_cast<std::size_t>(field - record.names.begin())]->resolved();
  return kind == Kind::kUnbound || part.admits(kind);
}

bool plainly_retypes(const DirectEffects& effects, const SymbolicType& record) {
  const auto all_admit = [&](const std::set<std::string_view>& names, Kind kind) {
    return std::ranges::all_of(
        names, [&](std::string_view name) { return field_admits(record, name, kind); });
  };
  return !effects.deleted_attributes.empty() || stores_misfits(effects, record) ||
         !all_admit(effects.own_attributes, Kind::kUnbound) ||
         !all_admit(effects.cleared_attributes, Kind::kNone) ||
         !all_admit(effects.divided_attributes, Kind::kFloat);
}

/// Whether the write can make it something that its type does not stand for.
bool escapes_type(Machine& machine, const ForeignWrite& write, const SymbolicType& object) {
  using enum ForeignWrite::Manner;
  if (write.manner != kChangesContent && is_frozen(machine, object.instance_of)) return false;
  if (!is_plain_record(object)) return true;
  if (write.attribute == kAnyAttribute) return write.manner != kChangesContent;
  return !field_admits(object, write.attribute,
                       write.manner == kSetsToNone ? Kind::kNone : Kind::kUnbound);
}

/// The container that a class inherits its methods from, if no history can call them; else "".
std::string inherited_container(Machine& machine, const Value& type) {
  if (machine.read<Class>(type).provenance != Provenance::kProject) return "";
  for (const Value& ancestor : resolution_order(machine, type)) {
    const bool has_no_source =
        !ancestor.is(Kind::kClass) || machine.read<Class>(ancestor).is_model();
    std::string name = class_name(machine, ancestor);
    if (has_no_source && (traits_of_annotation(name) & trait::kContainer)) return name;
  }
  return "";
}

/// Whether `copy` and `pickle` may give an object that the class would not make, by its own hooks.
bool has_lossy_state(Machine& machine, SideEffects& effects, const Value& type) {
  const auto written = [&](Name name) {
    const Value method = find_if_intact(machine, type, name);
    const bool is_own = method.is(Kind::kFunction) && is_intact(machine, method) &&
                        machine.read<Function>(method).routine->is_project();
    return is_own ? method : Value();
  };
  const Value getter = written("__getstate__");
  const Value setter = written("__setstate__");
  const DirectEffects* getting = getter.is_bound() ? &effects.of(getter) : nullptr;
  const bool saves_all = !getting || (getting->consulted_attributes.contains("__dict__") &&
                                      !getting->removes_items && !getting->sets_items);
  if (!setter.is_bound()) return !saves_all;
  std::set<std::string_view> restored;
  for (const Value& function : effects.reached_from(setter)) {
    const DirectEffects& direct = effects.of(function);
    restored.insert(direct.own_attributes.begin(), direct.own_attributes.end());
  }
  if (restored.contains(kAnyAttribute)) return restored.size() == 1 && !saves_all;
  return !std::ranges::includes(restored, attributes_always_assigned(machine, type));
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
  const auto assigned = [&](std::string_view name) {
    return name == kAnyAttribute
               ? fmt::format("what the project does to a {} from outside is not tried", object.text)
               : fmt::format("what the project assigns to {}.{} is not tried", object.text, name);
  };
  if (const std::string base = inherited_container(machine, type); !base.empty())
    life.gap = fmt::format("what the methods of {} do to a {} is not tried", base, object.text);
  if (effects.may_skip_constructor(type))
    life.gap = fmt::format("a {} that the project makes without its constructor is not tried",
                           object.text);
  if (has_lossy_state(machine, effects, type))
    life.gap = fmt::format("a {} that was copied or pickled is not tried", object.text);
  std::set<std::string_view> attributes = data_attributes_of(machine, type);
  attributes.insert(object.names.begin(), object.names.end());
  const std::set<std::string_view> given = effects.attributes_given_to(type);
  for (const std::string_view name : given) {
    if (!find_in_type(machine, type, machine.intern(name)).is_bound()) attributes.insert(name);
  }
  for (const Operation& operation : operations_of(machine, type)) {
    const DirectEffects& direct = effects.of(operation.function);
    attributes.insert(direct.own_attributes.begin(), direct.own_attributes.end());
    for (const std::string_view name : direct.consulted_attributes) {
      if (!find_in_type(machine, type, machine.intern(name)).is_bound()) attributes.insert(name);
    }
    if (direct.publishes_writer)
      life.gap = fmt::format("what the closures of a {} change is not tried", object.text);
    if (is_hook(operation.name.text())) continue;
    // Anybody may assign to a field, and so outdate what was computed from it.
    if (operation.way == "cache" && object.form == SymbolicType::Form::kRecord &&
        !object.names.empty())
      life.gap = assigned(object.names[0]);
    life.changes_in_hiding =
        life.changes_in_hiding || operation.way == "cache" ||
        (is_plain_record(object) ? plainly_retypes(direct, object)
                                 : adds_states(machine, effects, operation, object));
  }
  const auto escapes = [&](const ForeignWrite& write) {
    return escapes_type(machine, write, object);
  };
  for (const std::string_view name : attributes) {
    // A name that is computed only counts where the object is declared to be of this class.
    if ((name != kAnyAttribute || given.contains(name)) &&
        std::ranges::any_of(effects.foreign_writes_to(type, name), escapes))
      life.gap = assigned(name);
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
        if (!adds_states(machine, effects, operation, object) ||
            !listed.emplace(operation.function.ref(), operation.way).second)
          continue;
        const bool runs = runs_when_called(machine, operation.function);
        if (!runs || effects.of(operation.function).returns_closure)
          gap = fmt::format("what {}.{} changes is not tried", object.text, operation.name.text());
        if (!runs || steps.size() > kMostSteps) continue;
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

}  // namespace everypath
