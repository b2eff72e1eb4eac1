// What the scan makes of globals, imports and attributes.

#include <algorithm>
#include <string>

#include "analysis/inputs/effects/effect_scan.h"
#include "machine/importing/modules.h"
#include "model/builtins.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/namespaces.h"
#include "model/objects.h"
#include "model/operations.h"

namespace everypath {
namespace {

bool has_method(Machine& machine, const Value& value, Name name) {
  return value.is(Kind::kInstance) && is_intact(machine, value) &&
         find_if_intact(machine, class_of(machine, value), name).is_bound();
}

bool is_iterator(Machine& machine, const Value& value) {
  return value.is(Kind::kCursor) || value.is(Kind::kGenerator) ||
         (has_method(machine, value, "__next__") && !has_method(machine, value, "write"));
}

/// What it was defined as, whatever a module imports it as.
std::string_view own_name_of(Machine& machine, const Value& callable) {
  if (callable.is(Kind::kFunction) && is_intact(machine, callable))
    return machine.read<Function>(callable).routine->code->name;
  if (callable.is(Kind::kMember)) return callable.as<Member>().name.text();
  return callable.is(Kind::kNative) ? callable.as_native().name.text() : "";
}

}  // namespace

Reach EffectScan::read(const LastingPlace& place) {
  found_.read_places.insert(place);
  return Reach::of(Source::at(place));
}

Reach EffectScan::definition(const Value& value) {
  const auto is_it = [&](const Value& known) { return same(known, value); };
  const auto number = std::ranges::find_if(definitions_, is_it) - definitions_.begin();
  if (number == std::ssize(definitions_)) definitions_.push_back(value);
  return Reach::of(
      {.kind = Source::Kind::kDefinition, .index = static_cast<std::uint32_t>(number)});
}

/// A value that the import has left at that place.
EffectScan::Holding EffectScan::lasting(const Value& value, const LastingPlace& place) {
  if (!value.is_bound() || !is_intact(machine_, value)) return {};
  if (value.is(Kind::kInstance) && !is_wholly_intact(machine_, value)) return {};
  Holding held{.known = value};
  if (value.is(Kind::kModule)) return held;
  if (value.is(Kind::kTuple)) held.traits |= trait::kTuple;
  if (value.is(Kind::kBytes)) held.traits |= trait::kBytes;
  if (value.is(Kind::kMethod)) {
    const Method& method = value.as<Method>();
    if (method.self.is_on_heap() && holds_state(machine_, method.self))
      held.holder = read({method.self.ref(), ""});
    held.name = own_name_of(machine_, method.callee);
    held.is_attribute = true;
    held.known = {};
  }
  if (is_type(value) || !functions_in(machine_, value).empty()) held.reach = definition(value);
  if (value.is(Kind::kClass)) {
    if (holds_state(machine_, value)) add_once(found_.used_classes, value);
    for (const Value& constructor : functions_among(held.reach.itself)) {
      if (machine_.read<Function>(constructor).routine->is_project())
        add_once(found_.callees, constructor);
    }
    return held;
  }
  // What starts as None or the like may be given its object later.
  const bool is_scalar = value.kind() >= Kind::kInt && value.kind() <= Kind::kBytes;
  if (!value.is(Kind::kFunction) && !is_type(value) && !is_scalar) held.reach.add(read(place));
  if (is_iterator(machine_, value)) change(held.reach.itself);
  if (value.is(Kind::kInstance)) held.annotation = project_.keep(type_name(machine_, value));
  const HeldCode& code = project_.code_in(machine_, value);
  for (const Value& function : code.functions) add_once(found_.callees, function);
  for (const Value& type : code.classes) add_once(found_.used_classes, type);
  for (const Value& type : code.types) {
    if (holds_state(machine_, type)) add_once(found_.used_classes, type);
  }
  if (value.is(Kind::kFunction) && find_own_attribute(machine_, value, "registry").is_bound()) {
    found_.tests_types = true;  // as `singledispatch` does
    read({value.ref(), "registry"});
    const Value registry = find_own_attribute(machine_, value, "registry");
    for (const Value& type : project_.code_in(machine_, registry).types)
      add_once(found_.handled_types, type);
  }
  return held;
}

EffectScan::Holding EffectScan::global(const Value& module, std::string_view name) {
  if (!is_intact(machine_, module)) return {.name = name};
  const Name interned = machine_.intern(name);
  const bool is_project = machine_.read<Module>(module).provenance == Provenance::kProject;
  const Value* found = machine_.read<Module>(module).globals.find(interned);
  const Value value = found                    ? *found
                      : is_built_in_type(name) ? find_builtin(machine_, interned)
                                               : Value();
  found_.read_places.insert({module.ref(), name});
  Holding held = lasting(value, {module.ref(), name});
  // The state of a library, such as a stream, is not the project's, unless it is a container.
  if (!is_project && value.is(Kind::kInstance) && !has_method(machine_, value, "clear"))
    held.reach = {};
  if (!value.is_bound() && is_project) held.reach = Reach::of(Source::at({module.ref(), name}));
  if (held.name.empty()) held.name = held.known.is_bound() ? own_name_of(machine_, value) : "";
  if (held.name.empty()) held.name = name;
  found_.compares_identities |= name == "id";
  found_.probes_attributes |= is_probing_function(name);
  found_.tests_types |= name == "isinstance" || name == "issubclass" || name == "type";
  return held;
}

/// Nothing is known of a module that is not imported yet.
EffectScan::Holding EffectScan::imported(std::string_view name) {
  if (!is_intact(machine_, module_)) return {};
  const std::size_t dots = std::min(name.find_first_not_of('.'), name.size());
  std::string full(name.substr(dots));
  if (dots > 0) {
    const auto& home = machine_.read<Module>(module_);
    std::string_view package = home.name;
    for (std::size_t up = home.globals.find("__path__") ? 1 : 0; up < dots; ++up)
      package = package.substr(0, package.rfind('.'));
    full = fmt::format("{}{}{}", package, full.empty() ? "" : ".", full);
  }
  const Value module = find_imported(machine_, full);
  return {.known = module.is(Kind::kModule) && is_intact(machine_, module) ? module : Value()};
}

EffectScan::Holding EffectScan::class_of_held(const Holding& object) {
  found_.tests_types = true;
  const bool is_own = object.ownership == Ownership::kOwn;
  return {.traits = is_own ? Traits{0} : trait::kClass, .known = is_own ? owner_ : Value()};
}

std::vector<Value> EffectScan::methods_of(const Holding& member) {
  const Value& holder = member.known_holder;
  const Value type = !holder.is_bound()    ? (member.is_of_own_object ? owner_ : Value())
                     : is_type(holder)     ? holder
                     : holder.is_on_heap() ? class_of(machine_, holder)
                                           : Value();
  if (type.is(Kind::kType)) return {};
  std::vector<Value> methods;
  const bool is_any = member.name == kAnyAttribute;
  if (is_any && !type.is_bound()) return {};
  for (const Value& method : is_any ? project_.functions() : project_.methods_named(member.name)) {
    const Value owner = project_.membership_of(method).owner;
    if (owner.is_bound() && project_.are_related(type, owner)) methods.push_back(method);
  }
  if (member.is_of_own_object && type.is_bound() && !is_any) {
    const Value inherited = find_if_intact(machine_, type, machine_.intern(member.name));
    for (const Value& method : functions_in(machine_, inherited)) add_once(methods, method);
  }
  return methods;
}

EffectScan::Holding EffectScan::attribute(const ir::Instruction& instruction, const Holding& object,
                                          std::string_view name) {
  if (object.known.is(Kind::kModule)) return global(object.known, name);
  if (name == "__class__") return class_of_held(object);
  if (object.traits & trait::kClass) {
    if (name == "__name__" || name == "__qualname__") return {.traits = trait::kClassName};
  }
  const bool is_own = object.ownership == Ownership::kOwn;
  Holding held{.name = name,
               .is_attribute = true,
               .holder = object.reach,
               .known_holder = object.known,
               .is_of_own_object = is_own};
  found_.needs_concrete_container |= (object.traits & trait::kAbstract) && is_concrete_method(name);
  found_.read_places.insert({LastingPlace::kAnyClass, name});
  found_.removes_items |= name == "pop" || name == "popitem" || name == "clear";
  const std::string_view field = name == "__dict__" ? kAnyAttribute : name;
  if (is_own) {
    found_.consulted_attributes.insert(name);
    if (name == "__dict__") found_.own_attributes.insert(kAnyAttribute);
    held.reach = Reach::of({.kind = Source::Kind::kOwnAttribute, .name = field});
  } else {
    held.reach = object.reach.part();
    if (object.ownership == Ownership::kForeign && !is_type(object.known)) {
      if (!object.annotation.empty())
        found_.foreign_writes.insert({field, object.annotation, ForeignWrite::Manner::kUses});
      held.reach.add(Reach::of(
          {.kind = Source::Kind::kAttribute, .name = field, .annotation = object.annotation}));
    }
  }
  if (object.known.is(Kind::kFunction)) held.reach.add(read({object.known.ref(), name}));
  if (object.known.is(Kind::kFunction) && name == "register")
    found_.assigned_places.insert({object.known.ref(), "registry"});

  const Value type = is_own ? owner_ : object.known;
  const Value member =
      type.is(Kind::kClass) ? find_if_intact(machine_, type, machine_.intern(name)) : Value();
  if (member.is_bound() && is_intact(machine_, member) && !member.is(Kind::kFunction) &&
      !has_method(machine_, member, "__get__")) {
    const Holding shared =
        lasting(member, member.is_on_heap() ? LastingPlace{member.ref(), ""}
                                            : LastingPlace{LastingPlace::kAnyClass, name});
    // An instance mostly hides such a constant by an object of its own.
    if (!is_own || member.is_on_heap() || member.is(Kind::kType)) held.reach.add(shared.reach);
    if (!is_own || !member.is_on_heap() || is_type(member)) note_types(shared);
    if (!is_own && is_type(member)) held.known = member;
  }

  // A method that is handed on may be called, and a property runs without a call.
  const std::vector<Value> methods = methods_of(held);
  const bool changes = is_changing_method(name) && (!is_own || methods.empty());
  if (changes && !may_name_data(name)) change(object.reach.itself);
  if (changes || !methods.empty()) held.traits |= trait::kRestless;
  for (const Value& method : methods) {
    if (machine_.read<Function>(method).routine->is_project()) add_once(found_.callees, method);
  }
  if (is_type(object.known)) return held;
  const bool has_getter = std::ranges::any_of(methods, [&](const Value& method) {
    return project_.membership_of(method).role == Membership::Role::kGetter;
  });
  const Reach result = record(
      instruction, CallRole::kSpecial,
      {.targets = methods, .is_bound = true, .is_on_own_object = is_own, .receiver = object.reach});
  if (has_getter) {
    held.reach.add(result);
    held.traits = trait::kMutable;
  }
  return held;
}

void EffectScan::store(const ir::Instruction& instruction, DirectEffects::Store stored) {
  found_.stores[number_for(instruction, found_.stores)] = std::move(stored);
}

void EffectScan::assign(const ir::Instruction& instruction, const Holding& object,
                        std::string_view name, const Holding& value) {
  if (object.known.is(Kind::kModule) || object.known.is(Kind::kFunction)) {
    found_.assigned_places.insert({object.known.ref(), name});
    return store(instruction,
                 {{object.known.ref(), name}, {}, value.reach, value.traits, value.annotation});
  }
  const bool is_own = object.ownership == Ownership::kOwn;
  const bool clears = (value.traits & trait::kNone) != 0;
  const bool is_class = object.known.is(Kind::kClass) || (object.traits & trait::kClass);
  if (is_class) found_.assigned_places.insert({LastingPlace::kAnyClass, name});
  change(object.reach.itself);
  store(instruction, {{LastingPlace::kAnyClass, name},
                      is_own ? owner_ : Value(),
                      value.reach,
                      value.traits,
                      value.annotation,
                      value.is_unset});
  if (object.ownership == Ownership::kForeign && !is_class) {
    using enum ForeignWrite::Manner;
    found_.foreign_writes.insert({name == "__dict__" ? kAnyAttribute : name, object.annotation,
                                  clears ? kSetsToNone : kAssigns});
  }
  // A setter runs without a call.
  const std::vector<Value> setters = methods_of({.name = name == kAnyAttribute ? "" : name,
                                                 .known_holder = object.known,
                                                 .is_of_own_object = is_own});
  for (const Value& setter : setters) {
    if (machine_.read<Function>(setter).routine->is_project()) add_once(found_.callees, setter);
  }
  if (!is_own) return;
  found_.own_attributes.insert(name);
  found_.publishes_writer |= (value.traits & trait::kWritingClosure) && !name.starts_with('_');
  if (value.is_unset) found_.deleted_attributes.insert(name);
  if (clears) found_.cleared_attributes.insert(name);
  if (value.traits & trait::kQuotient) found_.divided_attributes.insert(name);
}

}  // namespace everypath
