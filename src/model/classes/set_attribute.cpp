// Assignment to attributes. Throughout, an unbound value deletes.

#include <algorithm>
#include <vector>

#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/members.h"
#include "model/exceptions.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "model/type.h"

namespace everypath {
namespace {

/// `first`, and the value unless it is being deleted.
std::vector<Value> with_assigned(Value first, const Value& value) {
  return prepend(std::move(first), Values(&value, value.is_bound() ? 1 : 0));
}

Value store_own(Step& step, const Value& object, Name name, const Value& value) {
  if (!value.is_bound() && !own_attributes(step, object)->find(name)) {
    raise_missing_attribute(step, object, name);
  }
  Attributes& attributes = edit_own_attributes(step, object);
  // One that was deleted comes back last, as in a dict. A module's names keep their slots.
  if (!object.is(Kind::kModule) && !attributes.find(name)) attributes.erase(name);
  attributes.set(name, value);
  return Value::none();
}

Value assign_property(Step& step, const Value& property, const Value& object, Name name,
                      const Value& value) {
  const Name role = value.is_bound() ? Name("fset") : Name("fdel");
  const Value function = *step.read<Instance>(property).attributes.find(role);
  if (function.is_none()) {
    step.raise(Error::kAttributeError, "property '{}' of '{}' object has no {}", name.text(),
               type_name(step, object), value.is_bound() ? "setter" : "deleter");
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
  const Value set = find_override(step, type, "__set__");
  const Value remove = find_override(step, type, "__delete__");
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
  if (name == "__module__" || name == "__name__" || name == "__qualname__") {
    return value.is(Kind::kStr) && (member.owner != &type_type() || name == "__module__");
  }
  if (!is_exception_type(*member.owner) || name == "__dict__" || !value.is_bound()) return false;
  if (name == "args") return value.is(Kind::kTuple) && !reads_fields_from_args(step, object);
  if (name == "__cause__" || name == "__context__") {
    return value.is_none() || is_exception_class(step, class_of(step, value));
  }
  // Some of the others change what `str` gives.
  return name == "__suppress_context__" || name == "value" || name == "code" || name == "name";
}

Value assign_field(Step& step, const Member& member, const Value& object, const Value& value) {
  if (own_attributes(step, object) && is_writable_field(step, member, object, value)) {
    if (member.name == "__cause__") store_own(step, object, "__suppress_context__", Bool(true));
    return store_own(step, object, member.name, value);
  }
  if (is_dunder(member.name) || is_exception_type(*member.owner)) {
    step.unsupported("changing {}.{} is not modelled", member.owner->name(), member.name.text());
  }
  step.raise(Error::kAttributeError, "attribute '{}' of '{}' objects is not writable",
             member.name.text(), member.owner->name());
}

bool can_hold(Step& step, const Value& object, const Value& type, Name name) {
  if (!object.is(Kind::kInstance)) return own_attributes(step, object) != nullptr;
  if (type.is(Kind::kType)) {
    return !is_exactly(type, object_type()) && !is_exactly(type, property_type()) &&
           !is_exactly(type, super_type());
  }
  const auto& defined = step.read<Class>(type);
  if (defined.is_open) return true;
  // What a subclass defines hides the slot.
  return std::ranges::find(defined.slots, name) != defined.slots.end() &&
         !find_in_type(step, type, name).is_bound();
}

Value assign_with_hook(Step& step, const Value& object, Name hook_name, Name name,
                       const Value& value) {
  const Value hook = find_override(step, class_of(step, object), hook_name);
  if (!hook.is_bound()) return set_plainly(step, object, name, value);
  return call_special(step, hook, object, with_assigned(make_str(name.text()), value));
}

}  // namespace

Value set_plainly(Step& step, const Value& object, Name name, const Value& value) {
  if (object.is(Kind::kType)) {
    step.raise(Error::kTypeError, "cannot set '{}' attribute of immutable type '{}'", name.text(),
               object.as_type().name());
  }
  const Value type = class_of(step, object);
  const Value definition = find_in_type(step, type, name);
  if (definition.is(Kind::kOpaque)) step.unsupported("{}", definition.as<Opaque>().reason);
  if (definition.is(Kind::kInstance)) {
    if (auto result = assign_descriptor(step, definition, object, name, value)) return *result;
  }
  if (definition.is(Kind::kMember) && role_of(definition.as<Member>()) == MemberRole::kField) {
    return assign_field(step, definition.as<Member>(), object, value);
  }
  if (name == "__dict__" || name == "__del__") {
    step.unsupported("assigning to {} is not modelled", name.text());
  }
  if (can_hold(step, object, type, name)) return store_own(step, object, name, value);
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

Attributes& edit_own_attributes(Step& step, const Value& object) {
  switch (object.kind()) {
    case Kind::kInstance:
      return step.edit<Instance>(object).attributes;
    case Kind::kClass:
      return step.edit<Class>(object).attributes;
    case Kind::kFunction:
      return step.edit<Function>(object).attributes;
    default:
      return step.edit<Module>(object).globals;
  }
}

}  // namespace everypath
