#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "model/classes/aliases.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/layout.h"
#include "model/classes/members.h"
#include "model/classes/named_types.h"
#include "model/classes/stand_ins.h"
#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/type.h"
#include "model/unknown.h"
#include "support/python_rules.h"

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
  // The `__doc__` of a built-in type is its docstring, and no descriptor.
  if (!object.is_bound() && member.name == "__doc__") return {.getter = docstring_getter(step)};
  if (!object.is_bound()) return {.value = definition};
  if (role == MemberRole::kMethod) return {.value = make_method(definition, object)};
  return {.getter = make_method(definition, object)};
}

/// The `__get__`, `__set__` or `__delete__` of an instance, or unbound.
Value descriptor_hook(Step& step, const Value& descriptor, Name hook) {
  return find_in_type(step, step.read<Instance>(descriptor).type, hook);
}

Access bind_descriptor(Step& step, const Value& definition, const Value& object, const Value& type,
                       Name name) {
  const auto& descriptor = step.read<Instance>(definition);
  if (is_exactly(descriptor.type, slot_type())) {
    if (!object.is_bound()) return {.value = definition};
    if (!object.is(Kind::kInstance)) step.raise(Error::kTypeError, "this object has no slots");
    const Value* held = step.read<Instance>(object).attributes.find(slot_of(step, definition).name);
    return held ? refuse_opaque(step, *held) : Access();
  }
  if (is_exactly(descriptor.type, property_type())) {
    if (!object.is_bound()) return {.value = definition};
    const Value& read = *descriptor.attributes.find("fget");
    if (read.is_none()) {
      step.raise(Error::kAttributeError, "property '{}' of '{}' object has no getter", name.text(),
                 qualified_class_name(step, type));
    }
    return {.getter = make_method(read, object)};
  }
  if (is_exactly(descriptor.type, staticmethod_type())) {
    return {.value = *descriptor.attributes.find("__func__")};
  }
  if (is_exactly(descriptor.type, classmethod_type())) {
    const Value& function = *descriptor.attributes.find("__func__");
    if (function.is(Kind::kInstance) && descriptor_hook(step, function, "__get__").is_bound() &&
        !step.python().has(rules::kClassmethodWrapsNoDescriptor)) {
      return bind_descriptor(step, function, type, type, name);
    }
    return {.value = make_method(function, type)};
  }
  const Value get = descriptor_hook(step, definition, "__get__");
  if (!get.is_bound()) return {.value = definition};
  const Value receiver = object.is_bound() ? object : Value::none();
  return {.getter = make_method(make_method(make_method(get, definition), receiver), type)};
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
  if (type.is(Kind::kType))
    return is_exactly(type, property_type()) || is_exactly(type, slot_type());
  return descriptor_hook(step, definition, "__get__").is_bound() &&
         (descriptor_hook(step, definition, "__set__").is_bound() ||
          descriptor_hook(step, definition, "__delete__").is_bound());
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

bool is_method_decorator(Step& step, const Value& type) {
  const Type& base = built_in_base(step, type);
  return &base == &classmethod_type() || &base == &staticmethod_type();
}

Access locate_in_instance(Step& step, const Value& object, Name name) {
  const auto& instance = step.read<Instance>(object);
  if (is_exactly(instance.type, super_type()) && name != "__class__") {
    if (Access found = locate_through_super(step, instance, name); found.is_found()) return found;
  }
  const Value definition = find_in_type(step, instance.type, name);
  if (!overrides_instance(step, definition) && !is_exactly(instance.type, slot_type())) {
    const Value own = find_own_attribute(step, object, name);
    if (own.is_bound()) return refuse_opaque(step, own);
  }
  if (!definition.is_bound() && name == "__annotations__" &&
      is_method_decorator(step, instance.type)) {
    // CPython copies them at the start, but few ask, and they may take Python code to make.
    return locate_attribute(step, *instance.attributes.find("__func__"), name);
  }
  return bind_definition(step, definition, object, instance.type, name);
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
  const Value type = class_of(step, object);
  // `enum` tells a built-in function by its not binding.
  if (name == "__get__" && object.is(Kind::kFunction) && stands_for_built_in(step, object))
    return {};
  const Value definition = find_in_type(step, type, name);
  if (own_attributes(step, object)) {
    // These have attributes that their types do not list, and their fields never hand over.
    Value own =
        overrides_instance(step, definition) ? Value() : find_own_attribute(step, object, name);
    if (!own.is_bound() && (definition.is_bound() || object.is(Kind::kModule)))
      own = behaviour.field(step, object, name);
    if (own.is_bound()) return refuse_opaque(step, own);
  }
  if (is_exactly(type, method_type()) && (!definition.is_bound() || name == "__doc__"))
    return locate_attribute(step, object.as<Method>().callee, name);
  return bind_definition(step, definition, object, type, name);
}

/// Code probes for special names, so a class of the prelude defines them wherever CPython's does.
bool is_probed_for(Name name) {
  if (name == "__class_getitem__" || name == "__length_hint__") return false;
  return (is_dunder(name) && name.text().ends_with("__")) || name == "keys" || name == "_fields";
}

/// A class of the prelude lists in `__unmodelled__` what it lacks. Without that, it may lack any.
bool may_have_in_cpython(Step& step, const Value& type, Name name) {
  if (type.is(Kind::kType)) return false;
  const auto& defined = step.read<Class>(type);
  if (!defined.is_model()) return false;
  const Value* lacking = defined.attributes.find("__unmodelled__");
  if (!lacking) return !is_probed_for(name);
  const Sequence names = items_of(step, *lacking);
  return std::ranges::any_of(
      *names.items(), [&](const Value& each) { return name_in(step, each, "name") == name; });
}

bool ancestry_may_have(Step& step, const Value& type, Name name) {
  return std::ranges::any_of(resolution_order(step, type), [&](const Value& ancestor) {
    return may_have_in_cpython(step, ancestor, name);
  });
}

bool is_surely_missing(Step& step, const Value& object, Name name) {
  if (is_read_from_origin(step, object, name))
    return is_surely_missing(step, payload_of(step, object).as<Alias>().origin, name);
  if (object.is(Kind::kModule)) {
    const auto& module = step.read<Module>(object);
    // Code probes for these, and no module that has a model defines them.
    const bool is_probe = name == "__path__" || name == "__file__" || name == "__wrapped__" ||
                          name == "__warningregistry__" || name == "__module__";
    if (const Value* unknown = module.globals.find(kUnlistedNames)) require_known(step, *unknown);
    if (const Value* unknown = module.globals.find(kUnknownNames)) require_known(step, *unknown);
    const bool is_complete = !module.is_model() || module.globals.find("__everypath_complete__");
    const bool is_set_by_import =
        module.top_level != nullptr && (name == "__cached__" || name == "__builtins__");
    return is_probe || (is_complete && !is_set_by_import);
  }
  if (object.is(Kind::kFunction)) {
    const bool is_private = name.text().starts_with('_') && !is_dunder(name);
    // `partial` asks any callable for its `func`.
    const bool is_probe = is_probed_for(name) || name == "func";
    return !stands_for_built_in(step, object) || is_probe || is_private;
  }
  if (is_type(object) && ancestry_may_have(step, object, name)) return false;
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
    const Attributes& globals = step.read<Module>(object).globals;
    const Value* hook = globals.find(kLazyImports);
    // Python asks it only for a name that the module lacks, which is then not known.
    const bool may_hold_more = globals.find(kUnlistedNames) || globals.find(kUnknownNames);
    if (!hook && !may_hold_more) hook = globals.find("__getattr__");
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

bool is_symbolic_name(const Value& name) { return name.is(Kind::kStr) && !constant_text(name); }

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

Access locate_attribute(Step& step, const Value& object, Name name) {
  refuse_opaque(step, object);
  if (is_read_from_origin(step, object, name))
    return locate_attribute(step, payload_of(step, object).as<Alias>().origin, name);
  if (object.is(Kind::kInstance)) return locate_in_instance(step, object, name);
  if (is_type(object)) return locate_in_class(step, object, name);
  if (name == "__module__" && is_union(object))
    return locate_in_class(step, Value(union_type()), name);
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
  const Value error =
      make_exception(step, exception_type(Error::kAttributeError),
                     {make_str(fmt::format("{} has no attribute '{}'",
                                           describe_holder(step, object), name.text()))});
  Attributes& fields = step.edit<Instance>(error).attributes;
  fields.set("name", make_str(name.text()));
  fields.set("obj", object);
  step.raise(error);
}

Value bind_special(Step& step, const Value& definition, const Value& self) {
  const Access access = bind_definition(step, definition, self, class_of(step, self), {});
  if (!access.is_found()) raise_missing_attribute(step, self, slot_of(step, definition).name);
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

Value unwrapped(Step& step, Value value) {
  for (;;) {
    step.budget().tick();
    Value inner = find_own_attribute(step, value, "__wrapped__");
    if (!inner.is_bound()) return value;
    value = std::move(inner);
  }
}

}  // namespace everypath
