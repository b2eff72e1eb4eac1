// Assignment to attributes. Throughout, an unbound value deletes.

#include <optional>
#include <utility>
#include <vector>

#include "model/classes/attributes.h"
#include "model/classes/construction.h"
#include "model/classes/hierarchy.h"
#include "model/classes/layout.h"
#include "model/classes/members.h"
#include "model/classes/named_types.h"
#include "model/errors/exceptions.h"
#include "model/errors/os_error.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/type.h"

namespace everypath {
namespace {

/// `first`, and the value unless it is being deleted.
std::vector<Value> with_assigned(Value first, const Value& value) {
  return prepend(std::move(first), Values(&value, value.is_bound() ? 1 : 0));
}

Value store_own(Step& step, const Value& object, Name name, const Value& value) {
  if (!value.is_bound() && !find_own_attribute(step, object, name).is_bound())
    raise_missing_attribute(step, object, name);
  set_own_attribute(step, object, name, value);
  return Value::none();
}

Value assign_slot(Step& step, const Value& descriptor, const Value& object, const Value& value) {
  const Name name = slot_of(step, descriptor).name;
  if (!object.is(Kind::kInstance)) step.raise(Error::kTypeError, "this object has no slots");
  if (!value.is_bound() && !step.read<Instance>(object).attributes.find(name))
    raise_missing_attribute(step, object, name);
  step.edit<Instance>(object).attributes.set(name, value);
  return Value::none();
}

Value assign_class(Step& step, const Value& object, const Value& type) {
  if (!type.is_bound()) step.raise(Error::kTypeError, "can't delete __class__ attribute");
  if (!is_type(type)) {
    step.raise(Error::kTypeError, "__class__ must be set to a class, not '{}' object",
               type_name(step, type));
  }
  if (object.is(Kind::kModule)) step.unsupported("changing the class of a module is not modelled");
  const Value former = class_of(step, object);
  if (!have_one_layout(step, former, type)) {
    step.raise(Error::kTypeError, "__class__ assignment: '{}' object layout differs from '{}'",
               class_name(step, type), class_name(step, former));
  }
  if (step.read<Class>(former).is_model() || step.read<Class>(type).is_model())
    step.unsupported("changing the class of a {} is not modelled", class_name(step, former));
  (object.is(Kind::kClass) ? step.edit<Class>(object).metaclass
                           : step.edit<Instance>(object).type) = type;
  return Value::none();
}

/// Nothing unless it is a field that a class keeps outside its attributes.
std::optional<Value> assign_field_of_class(Step& step, const Value& type, Name name,
                                           const Value& value) {
  if (name == "__abstractmethods__" || name == "__annotations__" || name == "__type_params__")
    return store_own(step, type, name, value);
  if (name != "__name__" && name != "__qualname__" && name != "__bases__" && name != "__module__" &&
      name != "__doc__") {
    return std::nullopt;
  }
  if (!value.is_bound()) {
    step.raise(Error::kTypeError, "cannot delete '{}' attribute of immutable type '{}'",
               name.text(), class_name(step, type));
  }
  if (name == "__module__" || name == "__doc__") return store_own(step, type, name, value);
  if (name == "__bases__") {
    replace_bases(step, type, value);
  } else {
    const Name text =
        name == "__name__" ? class_name_in(step, value) : name_in(step, value, name.text());
    auto& renamed = step.edit<Class>(type);
    (name == "__name__" ? renamed.name : renamed.qualified_name) = text.text();
  }
  return Value::none();
}

Value assign_property(Step& step, const Value& property, const Value& object, Name name,
                      const Value& value) {
  const Name role = value.is_bound() ? Name("fset") : Name("fdel");
  const Value function = *step.read<Instance>(property).attributes.find(role);
  if (function.is_none()) {
    step.raise(Error::kAttributeError, "property '{}' of '{}' object has no {}", name.text(),
               qualified_class_name(step, class_of(step, object)),
               value.is_bound() ? "setter" : "deleter");
  }
  return step.call(function, with_assigned(object, value));
}

/// Nothing unless `descriptor` takes over assignment.
std::optional<Value> assign_descriptor(Step& step, const Value& descriptor, const Value& object,
                                       Name name, const Value& value) {
  const Value type = class_of(step, descriptor);
  if (is_exactly(type, property_type())) {
    return assign_property(step, descriptor, object, name, value);
  }
  if (is_exactly(type, slot_type())) return assign_slot(step, descriptor, object, value);
  const Value set = find_in_type(step, type, "__set__");
  const Value remove = find_in_type(step, type, "__delete__");
  if (!set.is_bound() && !remove.is_bound()) return std::nullopt;
  const Value& method = value.is_bound() ? set : remove;
  if (!method.is_bound()) {
    step.raise(Error::kAttributeError, "{}", value.is_bound() ? "__set__" : "__delete__");
  }
  return call_special(step, method, descriptor, with_assigned(object, value));
}

/// Unless `__init__` has stored them, the model reads `value` and `code` from `args`.
bool reads_fields_from_args(Step& step, const Value& exception) {
  const Value type = class_of(step, exception);
  return is_subclass(step, type, Value(*find_exception_type("StopIteration"))) ||
         is_subclass(step, type, Value(*find_exception_type("SystemExit")));
}

bool is_writable_field(Step& step, const Member& member, const Value& object, const Value& value) {
  const Name name = member.name;
  if (name == "__doc__") return true;
  if (name == "__annotations__" || name == "__annotate__") return true;
  if (name == "__module__" || name == "__name__" || name == "__qualname__") {
    return value.is(Kind::kStr);
  }
  if (!is_exception_type(*member.owner) || name == "__dict__" || !value.is_bound()) return false;
  if (name == "args") return value.is(Kind::kTuple) && !reads_fields_from_args(step, object);
  if (is_os_error_field(name) && member.owner->name() == "OSError") return true;
  if (takes_keywords(*member.owner) || member.owner->name() == "SyntaxError") return true;
  // Some of the others change what `str` gives.
  return name == "__suppress_context__" || name == "value" || name == "code" || name == "name";
}

void refuse_built_in_type(Step& step, const Value& object, Name name) {
  if (!object.is(Kind::kType)) return;
  step.raise(Error::kTypeError, "cannot set '{}' attribute of immutable type '{}'", name.text(),
             object.as_type().name());
}

Value assign_field(Step& step, const Member& member, const Value& object, const Value& value) {
  refuse_built_in_type(step, object, member.name);
  if (member.name == "__class__") return assign_class(step, object, value);
  if (member.name == "__dict__") {
    replace_namespace(step, object, value);
    return Value::none();
  }
  if (object.is(Kind::kClass)) {
    if (auto result = assign_field_of_class(step, object, member.name, value)) return *result;
  }
  Value result = member.owner->set_field(step, object, member.name, value);
  if (!result.is(Kind::kDeclined)) return result;
  if (own_attributes(step, object) && is_writable_field(step, member, object, value)) {
    return store_own(step, object, member.name, value);
  }
  if (member.owner == &module_type() || member.owner->name() == "frame" ||
      is_exception_type(*member.owner)) {
    step.unsupported("changing {}.{} is not modelled", member.owner->name(), member.name.text());
  }
  step.raise(Error::kAttributeError, "attribute '{}' of '{}' objects is not writable",
             member.name.text(), member.owner->name());
}

bool can_hold(Step& step, const Value& object, const Value& type) {
  if (object.is(Kind::kFunction)) return !stands_for_built_in(step, object);
  if (!object.is(Kind::kInstance)) return own_attributes(step, object) != nullptr;
  return type.is(Kind::kClass) ? step.read<Class>(type).is_open
                               : find_in_type(step, type, "__dict__").is_bound();
}

Value assign_with_hook(Step& step, const Value& object, Name hook_name, Name name,
                       const Value& value) {
  const Value hook = find_override(step, class_of(step, object), hook_name);
  if (!hook.is_bound()) return set_plainly(step, object, name, value);
  return call_special(step, hook, object, with_assigned(make_str(name.text()), value));
}

}  // namespace

Value set_plainly(Step& step, const Value& object, Name name, const Value& value) {
  refuse_built_in_type(step, object, name);
  const Value type = class_of(step, object);
  const Value definition = find_in_type(step, type, name);
  if (definition.is(Kind::kOpaque)) step.unsupported("{}", definition.as<Opaque>().reason);
  if (definition.is(Kind::kInstance)) {
    if (auto result = assign_descriptor(step, definition, object, name, value)) return *result;
  }
  if (definition.is(Kind::kMember) && role_of(definition.as<Member>()) == MemberRole::kField) {
    return assign_field(step, definition.as<Member>(), object, value);
  }
  if (name == "__del__" && object.is(Kind::kClass))
    step.unsupported("assigning to __del__ is not modelled");
  if (object.is(Kind::kClass) && stands_for_extension_type(step, object)) {
    return step.call(step.prelude_function("runtime.built_in_members.assign_to_extension_type"),
                     prepend(object, with_assigned(make_str(name.text()), value)));
  }
  if (can_hold(step, object, type)) return store_own(step, object, name, value);
  if (!definition.is_bound()) raise_missing_attribute(step, object, name);
  step.raise(Error::kAttributeError, "'{}' object attribute '{}' is read-only",
             class_name(step, type), name.text());
}

Value set_attribute(Step& step, const Value& object, Name name, const Value& value) {
  return assign_with_hook(step, object, "__setattr__", name, value);
}

Value delete_attribute(Step& step, const Value& object, Name name) {
  return assign_with_hook(step, object, "__delattr__", name, {});
}

Value assign_through(Step& step, const Value& descriptor, const Value& object, const Value& value) {
  return descriptor.is(Kind::kMember) ? assign_field(step, descriptor.as<Member>(), object, value)
                                      : assign_slot(step, descriptor, object, value);
}

}  // namespace everypath
