#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/members.h"
#include "model/classes/stand_ins.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "model/type.h"
#include "model/unknown.h"

namespace everypath {
namespace {

Access refuse_opaque(Step& step, const Value& value) {
  if (value.is(Kind::kOpaque)) step.unsupported("{}", value.as<Opaque>().reason);
  return {.value = value};
}

Access bind_member(Step& step, const Value& definition, const Value& object, const Value& type) {
  const auto& member = definition.as<Member>();
  const MemberRole role = role_of(member);
  if (role == MemberRole::kStaticMethod) return {.value = definition};
  if (role == MemberRole::kClassMethod) return {.value = make_method(definition, type)};
  if (role == MemberRole::kMethod) {
    return {.value = object.is_bound() ? make_method(definition, object) : definition};
  }
  if (!object.is_bound()) {
    step.unsupported("{}.{} is not modelled", class_name(step, type), member.name.text());
  }
  return {.getter = make_method(definition, object)};
}

Access bind_descriptor(Step& step, const Value& definition, const Value& object, const Value& type,
                       Name name) {
  const auto& descriptor = step.read<Instance>(definition);
  if (is_exactly(descriptor.type, property_type())) {
    if (!object.is_bound()) return {.value = definition};
    const Value& read = *descriptor.attributes.find("fget");
    if (read.is_none()) {
      step.raise(Error::kAttributeError, "property '{}' of '{}' object has no getter", name.text(),
                 class_name(step, type));
    }
    return {.getter = make_method(read, object)};
  }
  if (is_exactly(descriptor.type, staticmethod_type())) {
    return {.value = *descriptor.attributes.find("__func__")};
  }
  if (is_exactly(descriptor.type, classmethod_type())) {
    const Value& function = *descriptor.attributes.find("__func__");
    if (function.is(Kind::kInstance)) return bind_descriptor(step, function, type, type, name);
    return {.value = make_method(function, type)};
  }
  const Value get = find_override(step, descriptor.type, "__get__");
  if (!get.is_bound()) return {.value = definition};
  const Value receiver = object.is_bound() ? object : Value::none();
  return {.getter = make_method(make_method(make_method(get, definition), receiver), type)};
}

/// The descriptor protocol. `object` is unbound where the attribute is read from `type` itself.
Access bind_definition(Step& step, const Value& definition, const Value& object, const Value& type,
                       Name name) {
  switch (definition.kind()) {
    case Kind::kFunction:
      if (!object.is_bound() || stands_for_built_in(step, definition)) return {.value = definition};
      return {.value = make_method(definition, object)};
    case Kind::kMember:
      return bind_member(step, definition, object, type);
    case Kind::kInstance:
      return bind_descriptor(step, definition, object, type, name);
    default:
      return refuse_opaque(step, definition);
  }
}

/// Whether a definition goes before what the object holds itself.
bool overrides_instance(Step& step, const Value& definition) {
  if (definition.is(Kind::kOpaque)) return true;
  if (definition.is(Kind::kMember)) {
    const auto& member = definition.as<Member>();
    return role_of(member) == MemberRole::kField && member.name != "__doc__";
  }
  if (!definition.is(Kind::kInstance)) return false;
  const Value type = class_of(step, definition);
  if (type.is(Kind::kType)) return is_exactly(type, property_type());
  return find_override(step, type, "__get__").is_bound() &&
         (find_override(step, type, "__set__").is_bound() ||
          find_override(step, type, "__delete__").is_bound());
}

Access locate_through_super(Step& step, const Instance& proxy, Name name) {
  const Value& self = *proxy.attributes.find("__self__");
  const Value& type = *proxy.attributes.find("__self_class__");
  const Value& start = *proxy.attributes.find("__thisclass__");
  bool has_passed_start = false;
  for (const Value& ancestor : resolution_order(step, type)) {
    const Value definition = has_passed_start ? find_own(step, ancestor, name) : Value();
    if (definition.is_bound()) {
      return bind_definition(step, definition, same(self, type) ? Value() : self, type, name);
    }
    has_passed_start = has_passed_start || same(ancestor, start);
  }
  return {};
}

Access locate_in_instance(Step& step, const Value& object, Name name) {
  const auto& instance = step.read<Instance>(object);
  if (is_exactly(instance.type, super_type()) && name != "__class__") {
    if (Access found = locate_through_super(step, instance, name); found.is_found()) return found;
  }
  const Value definition = find_in_type(step, instance.type, name);
  if (!overrides_instance(step, definition)) {
    if (const Value* own = instance.attributes.find(name)) return refuse_opaque(step, *own);
  }
  if (definition.is_bound()) return bind_definition(step, definition, object, instance.type, name);
  if (name == "__dict__" && instance.type.is(Kind::kClass) &&
      step.read<Class>(instance.type).is_open) {
    return {.getter =
                make_method(step.prelude_function("runtime.namespaces.namespace_of"), object)};
  }
  return {};
}

Access locate_in_class(Step& step, const Value& type, Name name) {
  const Value metaclass = class_of(step, type);
  const Value of_metaclass = find_in_type(step, metaclass, name);
  if (!overrides_instance(step, of_metaclass)) {
    const Value definition = find_in_type(step, type, name);
    if (definition.is_bound()) return bind_definition(step, definition, {}, type, name);
  }
  return bind_definition(step, of_metaclass, type, metaclass, name);
}

Access locate_in_built_in(Step& step, const Value& object, Name name) {
  const Type& behaviour = behaviour_of(object);
  if (object.is(Kind::kGenerator) && (name == "send" || name == "throw" || name == "close"))
    require_true_type(step, object);
  // These have attributes that their types do not list, and their fields never hand over.
  if (own_attributes(step, object) || object.is(Kind::kMethod) || object.is(Kind::kAlias)) {
    const Value own = behaviour.field(step, object, name);
    // `functools.wraps` hands on the gap that stands for the generated docstring of a class.
    if (name == "__doc__" && own.is(Kind::kInstance) && (own.ref() & Step::kPreludeBit))
      return bind_descriptor(step, own, object, Value(behaviour), name);
    if (own.is_bound()) return refuse_opaque(step, own);
  }
  const Value type(behaviour);
  return bind_definition(step, find_in_type(step, type, name), object, type, name);
}

/// Code probes for these, so a class of the prelude defines them wherever CPython's does.
constexpr std::array<Name, 14> kProtocolNames{
    "keys",      "_fields",   "__abs__", "__bytes__", "__call__",  "__enter__", "__exit__",
    "__float__", "__index__", "__int__", "__next__",  "__round__", "__trunc__", "__wrapped__"};

/// A class of the prelude lists in `__unmodelled__` what it lacks. Without that, it may lack any.
bool may_have_in_cpython(Step& step, const Value& type, Name name) {
  if (is_exactly(type, cursor_type()) || is_exactly(type, dict_view_type())) {
    return name == "mapping" || name == "__length_hint__" || name == "__setstate__";
  }
  if (type.is(Kind::kType)) return is_exactly(type, alias_type());
  const auto& defined = step.read<Class>(type);
  if (!defined.is_model()) return false;
  const Value* lacking = defined.attributes.find("__unmodelled__");
  if (!lacking) return std::ranges::find(kProtocolNames, name) == kProtocolNames.end();
  const Sequence names = items_of(step, *lacking);
  return std::ranges::any_of(
      *names.items(), [&](const Value& each) { return name_in(step, each, "name") == name; });
}

bool ancestry_may_have(Step& step, const Value& type, Name name) {
  return std::ranges::any_of(resolution_order(step, type), [&](const Value& ancestor) {
    return may_have_in_cpython(step, ancestor, name);
  });
}

/// Whether the attribute is a slot, read from the class and not from an instance.
bool is_slot_of(Step& step, const Value& type, Name name) {
  if (!type.is(Kind::kClass)) return false;
  const std::vector<Name>& slots = step.read<Class>(type).slots;
  return std::ranges::find(slots, name) != slots.end();
}

bool is_surely_missing(Step& step, const Value& object, Name name) {
  if (name == "__annotations__" || name == "__weakref__") return false;
  if (object.is(Kind::kModule)) {
    const auto& module = step.read<Module>(object);
    // Code probes for these, and no module that has a model defines them.
    const bool is_probe = name == "__path__" || name == "__file__" || name == "__wrapped__";
    if (const Value* unknown = module.globals.find(kUnlistedNames)) require_known(step, *unknown);
    if (const Value* unknown = module.globals.find(kUnknownNames)) require_known(step, *unknown);
    return is_probe || (!module.is_model() && name != "__cached__" && name != "__builtins__");
  }
  if (object.is(Kind::kFunction)) return !stands_for_built_in(step, object);
  if (is_type(object) &&
      (ancestry_may_have(step, object, name) || is_slot_of(step, object, name))) {
    return false;
  }
  const Value type = class_of(step, object);
  if (is_exactly(type, super_type())) {
    const Value& searched = *step.read<Instance>(object).attributes.find("__self_class__");
    return !ancestry_may_have(step, searched, name);
  }
  return !ancestry_may_have(step, type, name);
}

std::string describe_holder(Step& step, const Value& object) {
  if (object.is(Kind::kModule)) return fmt::format("module '{}'", step.read<Module>(object).name);
  if (is_type(object)) return fmt::format("type object '{}'", class_name(step, object));
  return fmt::format("'{}' object", type_name(step, object));
}

/// The bound `__getattr__` of an instance, class or module, or unbound.
Value find_fallback(Step& step, const Value& object) {
  if (object.is(Kind::kModule)) {
    const Value* hook = step.read<Module>(object).globals.find("__getattr__");
    return hook ? *hook : Value();
  }
  const Value hook = find_override(step, class_of(step, object), "__getattr__");
  return hook.is_bound() ? bind_special(step, hook, object) : Value();
}

Access locate_with_hook(Step& step, const Value& object, Name name) {
  const Value hook = find_override(step, class_of(step, object), "__getattribute__");
  if (!hook.is_bound()) return locate_attribute(step, object, name);
  return {.getter = make_method(bind_special(step, hook, object), make_str(name.text()))};
}

Value fetch_located(Step& step, const Access& access, const Value& object, Name name) {
  if (access.value.is_bound()) return access.value;
  if (access.getter.is_bound()) return step.call(access.getter, {});
  raise_missing_attribute(step, object, name);
}

}  // namespace

Access locate_attribute(Step& step, const Value& object, Name name) {
  refuse_opaque(step, object);
  if (object.is(Kind::kInstance)) return locate_in_instance(step, object, name);
  if (is_type(object)) return locate_in_class(step, object, name);
  return locate_in_built_in(step, object, name);
}

Value get_plainly(Step& step, const Value& object, Name name) {
  return fetch_located(step, locate_attribute(step, object, name), object, name);
}

Value get_attribute(Step& step, const Value& object, Name name) {
  if (!object.is(Kind::kInstance) && !object.is(Kind::kClass) && !object.is(Kind::kModule)) {
    const Native* method = object.is(Kind::kOpaque) || object.is(Kind::kType) || is_dunder(name)
                               ? nullptr
                               : find_native_method(behaviour_of(object), name);
    return method ? make_method(Value(*method), object) : get_plainly(step, object, name);
  }
  const Access access = locate_with_hook(step, object, name);
  if (access.value.is_bound()) return access.value;
  if (object.is(Kind::kModule) && (name == "__spec__" || name == "__loader__"))
    return step.hand_over("runtime.importing.describe", {object, make_str(name.text())});
  const Value fallback = find_fallback(step, object);
  if (!fallback.is_bound()) return fetch_located(step, access, object, name);
  const Value text = make_str(name.text());
  if (!access.getter.is_bound()) return step.call(fallback, {&text, 1});
  return step.hand_over("runtime.special.get_or_fall_back", {access.getter, fallback, text});
}

bool has_read_hooks(Step& step, const Value& object) {
  return find_fallback(step, object).is_bound() ||
         find_override(step, class_of(step, object), "__getattribute__").is_bound();
}

void confirm_missing(Step& step, const Value& object, Name name) {
  if (is_surely_missing(step, object, name)) return;
  const std::string holder = object.is(Kind::kModule) ? std::string(step.read<Module>(object).name)
                             : is_type(object)        ? class_name(step, object)
                                                      : type_name(step, object);
  step.unsupported("{}.{} is not modelled", holder, name.text());
}

void raise_missing_attribute(Step& step, const Value& object, Name name) {
  confirm_missing(step, object, name);
  step.raise(Error::kAttributeError, "{} has no attribute '{}'", describe_holder(step, object),
             name.text());
}

Value bind_special(Step& step, const Value& definition, const Value& self) {
  const Access access = bind_definition(step, definition, self, class_of(step, self), {});
  // Going through the prelude also keeps an object that calls itself off the native stack.
  if (access.getter.is_bound()) {
    return make_method(step.prelude_function("runtime.special.call_fetched"), access.getter);
  }
  if (access.value.is(Kind::kInstance)) {
    return make_method(step.prelude_function("runtime.special.call"), access.value);
  }
  return access.value;
}

Value call_special(Step& step, const Value& definition, const Value& self, Values arguments,
                   Keywords keywords) {
  return step.call(bind_special(step, definition, self), arguments, keywords);
}

const Attributes* own_attributes(Step& step, const Value& object) {
  switch (object.kind()) {
    case Kind::kInstance:
      return &step.read<Instance>(object).attributes;
    case Kind::kClass:
      return &step.read<Class>(object).attributes;
    case Kind::kFunction:
      return &step.read<Function>(object).attributes;
    case Kind::kModule:
      return &step.read<Module>(object).globals;
    default:
      return nullptr;
  }
}

Value unwrapped(Step& step, Value value) {
  for (;;) {
    step.budget().tick();
    const Attributes* attributes = own_attributes(step, value);
    const Value* inner = attributes ? attributes->find("__wrapped__") : nullptr;
    if (!inner) return value;
    value = *inner;
  }
}

bool stands_for_built_in(Step& step, const Value& function) {
  static constexpr std::array<std::string_view, 9> kWrittenInC{
      "bisect", "collections",           "heapq", "itertools", "math", "operator",
      "random", "runtime.number_theory", "sys"};
  const auto& defined = step.read<Function>(function);
  if (!step.read<Module>(defined.module).is_model()) return false;
  const std::string_view module = step.read<Module>(defined.module).name;
  // `math` has no classes, and makes some of its functions as closures.
  if (defined.name != defined.qualified_name) return module == "math";
  return module.starts_with("functions.") || (module == "functools" && defined.name == "reduce") ||
         std::ranges::find(kWrittenInC, module) != kWrittenInC.end();
}

}  // namespace everypath
