// The built-in functions on objects. Each declines where Python code must run to tell.

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "model/builtins.h"
#include "model/classes/aliases.h"
#include "model/classes/attributes.h"
#include "model/classes/hashing.h"
#include "model/classes/hierarchy.h"
#include "model/classes/layout.h"
#include "model/classes/special_methods.h"
#include "model/classes/stand_ins.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

std::vector<Value> options_in(Step& step, const Value& classes) {
  if (classes.is(Kind::kTuple)) return items_of(step, classes).enumerate(step);
  return is_union(classes) ? classes.as<Alias>().arguments : std::vector{classes};
}

/// Whether `type` derives from one of `classes`. `hook` is how a metaclass may say otherwise.
std::optional<bool> derives_from_any(Step& step, const Value& type, const Value& classes,
                                     Name hook) {
  for (const Value& option : options_in(step, classes)) {
    if (!is_type(option)) return std::nullopt;
    if (hook == "__instancecheck__" && same(type, option)) return true;
    if (find_override(step, class_of(step, option), hook).is_bound()) return std::nullopt;
    if (is_subclass(step, type, option)) return true;
  }
  return false;
}

bool has_callable_class(Step& step, const Value& classes) {
  return std::ranges::any_of(options_in(step, classes), [&](const Value& option) {
    return is_type(option) && find_in_type(step, option, "__call__").is_bound() &&
           !find_override(step, option, "__subclasshook__").is_bound();
  });
}

/// The answer where both the value and the classes are plainly built in.
std::optional<bool> is_built_in_instance(const Value& value, const Value& classes) {
  const bool is_plain = (value.kind() >= Kind::kNone && value.kind() <= Kind::kTuple) ||
                        value.is(Kind::kList) || value.is(Kind::kDict);
  const auto* listed = classes.is(Kind::kTuple) ? classes.as<SequenceNode>().listed() : nullptr;
  if (!is_plain) return std::nullopt;
  for (const Value& option : listed ? Values(*listed) : Values(&classes, 1)) {
    if (!option.is(Kind::kType)) return std::nullopt;
    for (const Type* type = &behaviour_of(value); type; type = type->base()) {
      if (type == &option.as_type()) return true;
    }
  }
  return false;
}

Value builtin_isinstance(Step& step, Arguments arguments) {
  if (const std::optional<bool> answer = is_built_in_instance(arguments[0], arguments[1]))
    return Bool(*answer);
  const Value type = apparent_class_of(step, arguments[0]);
  const Value own_type = class_of(step, arguments[0]);
  const std::optional<bool> answer =
      derives_from_any(step, type, arguments[1], "__instancecheck__");
  if (answer != true && own_type.is(Kind::kClass) && step.read<Class>(own_type).is_model() &&
      has_callable_class(step, arguments[1])) {
    doubt_class_of_callback(step, arguments[0]);
  }
  if (answer == false && !same(type, own_type) &&
      derives_from_any(step, own_type, arguments[1], "__instancecheck__") == true) {
    // Only the prelude can name its classes, but a generator of its may be one in CPython too.
    if (arguments[0].is(Kind::kGenerator)) require_true_type(step, arguments[0]);
    return Bool(arguments[0].is(Kind::kInstance));
  }
  const auto may_claim_a_class = [&] {
    return find_override(step, type, "__class__").is_bound() ||
           find_override(step, type, "__getattribute__").is_bound();
  };
  if (!answer || (!*answer && may_claim_a_class())) {
    return Value::declined();
  }
  return Bool(*answer);
}

Value builtin_issubclass(Step& step, Arguments arguments) {
  if (!is_type(arguments[0])) return Value::declined();
  const std::optional<bool> answer =
      derives_from_any(step, arguments[0], arguments[1], "__subclasscheck__");
  return answer ? Value(Bool(*answer)) : Value::declined();
}

Value builtin_callable(Step& step, Arguments arguments) {
  return Bool(find_special(step, arguments[0], "__call__").is_bound());
}

/// The attribute, or unbound if it is missing, or declined.
Value probe_attribute(Step& step, const Value& object, Name name) {
  if (has_read_hooks(step, object)) return Value::declined();
  const Access access = locate_attribute(step, object, name);
  if (!access.is_found()) confirm_missing(step, object, name);
  return access.getter.is_bound() ? Value::declined() : access.value;
}

Value builtin_getattr(Step& step, Arguments arguments) {
  if (is_symbolic_name(arguments[1])) return Value::declined();
  const Name name = name_in(step, arguments[1], "attribute name");
  if (arguments.size() == 2) return get_attribute(step, arguments[0], name);
  const Value found = probe_attribute(step, arguments[0], name);
  return found.is_bound() ? found : arguments[2];
}

Value builtin_hasattr(Step& step, Arguments arguments) {
  if (is_symbolic_name(arguments[1])) return Value::declined();
  const Value found =
      probe_attribute(step, arguments[0], name_in(step, arguments[1], "attribute name"));
  return found.is(Kind::kDeclined) ? found : Bool(found.is_bound());
}

/// `setattr` and `delattr`. What a hook or a setter returns must not become their result.
Value builtin_assign(Step& step, Arguments arguments) {
  const Value& object = arguments[0];
  if (is_symbolic_name(arguments[1])) return Value::declined();
  const Name name = name_in(step, arguments[1], "attribute name");
  const Value type = class_of(step, object);
  const Value definition = find_override(step, type, name);
  if (find_override(step, type, "__setattr__").is_bound() ||
      find_override(step, type, "__delattr__").is_bound() ||
      (definition.is(Kind::kInstance) && !is_slot_descriptor(step, definition))) {
    return Value::declined();
  }
  return set_plainly(step, object, name, arguments.optional(2));
}

Value builtin_hash(Step& step, Arguments arguments) {
  const std::optional<Int> hash = hash_of(step, arguments[0]);
  return hash ? Value(*hash) : Value::declined();
}

Value builtin_id(Step& step, Arguments arguments) { return address_of(step, arguments[0]); }

constexpr std::array kObjectBuiltins{
    Native{"isinstance", builtin_isinstance, 2, 2},
    Native{"issubclass", builtin_issubclass, 2, 2},
    Native{"callable", builtin_callable, 1, 1},
    Native{"getattr", builtin_getattr, 2, 3},
    Native{"hasattr", builtin_hasattr, 2, 2},
    Native{"setattr", builtin_assign, 3, 3},
    Native{"delattr", builtin_assign, 2, 2},
    Native{"hash", builtin_hash, 1, 1},
    Native{"id", builtin_id, 1, 1},
};

}  // namespace

Natives object_builtins() { return kObjectBuiltins; }

}  // namespace everypath
