#include "model/classes/special_methods.h"

#include <array>

#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/special_names.h"
#include "model/operations.h"

namespace everypath {
namespace {

class InstanceBehaviour final : public SpecialMethods {
 public:
  constexpr InstanceBehaviour() : SpecialMethods("object") {}
};

/// Raises `TypeError` with `complaint`, in which `{}` is the name of the type, if there is none.
Value require_special(Step& step, const Value& self, Name name,
                      fmt::format_string<std::string> complaint) {
  Value definition = find_special(step, self, name);
  if (!definition.is_bound() || definition.is_none()) {
    step.raise<std::string>(Error::kTypeError, complaint, type_name(step, self));
  }
  return definition;
}

/// Calls a method without arguments. What Python code returns passes through `check`.
Value call_checked(Step& step, const Value& definition, const Value& self, Name check) {
  if (definition.is(Kind::kMember)) return call_special(step, definition, self, {});
  return step.hand_over(check, {bind_special(step, definition, self)});
}

}  // namespace

Value find_special(Step& step, const Value& self, Name name) {
  return find_in_type(step, class_of(step, self), name);
}

Value SpecialMethods::truth(Step& step, const Value& self) const {
  if (const Value test = find_special(step, self, "__bool__"); test.is_bound()) {
    return call_checked(step, test, self, "runtime.special.truth");
  }
  const Value size = find_special(step, self, "__len__");
  if (!size.is_bound()) return Bool(true);
  if (size.is(Kind::kMember)) return size.as<Member>().owner->truth(step, payload_of(step, self));
  return step.hand_over("runtime.special.is_not_empty", {bind_special(step, size, self)});
}

Value SpecialMethods::length(Step& step, const Value& self) const {
  const Value size = require_special(step, self, "__len__", "object of type '{}' has no len()");
  return call_checked(step, size, self, "runtime.special.length");
}

Value SpecialMethods::contains(Step& step, const Value& self, const Value& item) const {
  const Value test = find_special(step, self, "__contains__");
  if (test.is(Kind::kMember)) return call_special(step, test, self, {&item, 1});
  if (test.is_bound()) {
    return step.hand_over("runtime.special.contains", {bind_special(step, test, self), item});
  }
  if (!find_special(step, self, "__iter__").is_bound()) {
    require_special(step, self, "__getitem__", "argument of type '{}' is not iterable");
  }
  return step.hand_over("runtime.sequences.contains", {self, item});
}

Value SpecialMethods::get_item(Step& step, const Value& self, const Value& key) const {
  const Value get = require_special(step, self, "__getitem__", "'{}' object is not subscriptable");
  return call_special(step, get, self, {&key, 1});
}

Value SpecialMethods::set_item(Step& step, const Value& self, const Value& key,
                               const Value& item) const {
  const Value set =
      require_special(step, self, "__setitem__", "'{}' object does not support item assignment");
  return call_special(step, set, self, std::array{key, item});
}

Value SpecialMethods::delete_item(Step& step, const Value& self, const Value& key) const {
  const Value remove =
      require_special(step, self, "__delitem__", "'{}' object doesn't support item deletion");
  return call_special(step, remove, self, {&key, 1});
}

Value SpecialMethods::iterate(Step& step, const Value& self) const {
  if (!find_special(step, self, "__iter__").is_bound() &&
      find_special(step, self, "__getitem__").is_bound()) {
    return step.hand_over("runtime.special.iterate_by_index", {self});
  }
  const Value start = require_special(step, self, "__iter__", "'{}' object is not iterable");
  return call_checked(step, start, self, "runtime.special.iterator");
}

Value SpecialMethods::next(Step& step, const Value& self) const {
  const Value advance = require_special(step, self, "__next__", "'{}' object is not an iterator");
  return step.hand_over("runtime.special.next_item", {bind_special(step, advance, self)});
}

Value SpecialMethods::unary(Step& step, UnaryOp op, const Value& self) const {
  const Value method = find_special(step, self, name_of(op));
  if (!method.is_bound()) {
    step.raise(Error::kTypeError, "bad operand type for unary {}: '{}'", symbol_of(op),
               type_name(step, self));
  }
  return call_special(step, method, self, {});
}

const Type& instance_behaviour() {
  static constexpr InstanceBehaviour kBehaviour;
  return kBehaviour;
}

}  // namespace everypath
