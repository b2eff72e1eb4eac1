#include <array>

#include "model/classes/attributes.h"
#include "model/classes/hashing.h"
#include "model/classes/hierarchy.h"
#include "model/operations.h"
#include "model/type.h"

namespace everypath {
namespace {

Value object_init(Step& step, Arguments arguments) {
  const Value type = class_of(step, arguments[0]);
  if (arguments.size() > 1 && (find_override(step, type, "__init__").is_bound() ||
                               (&built_in_base(step, type) == &object_type() &&
                                !find_override(step, type, "__new__").is_bound()))) {
    step.raise(Error::kTypeError,
               "object.__init__() takes exactly one argument (the instance to initialize)");
  }
  return Value::none();
}

Value object_equals(Step& /*step*/, Arguments arguments) {
  return same(arguments[0], arguments[1]) ? Value(Bool(true)) : Value::not_implemented();
}

Value object_orders(Step& /*step*/, Arguments /*arguments*/) { return Value::not_implemented(); }

Value object_hash(Step& step, Arguments arguments) { return address_of(step, arguments[0]); }

Value object_get(Step& step, Arguments arguments) {
  if (is_symbolic_name(arguments[1]))
    return step.call(step.prelude_function("runtime.symbolic_names.get_plainly"), arguments);
  return get_plainly(step, arguments[0], name_in(step, arguments[1], "attribute name"));
}

Value object_set(Step& step, Arguments arguments) {
  if (is_symbolic_name(arguments[1]))
    return step.call(step.prelude_function("runtime.symbolic_names.set_plainly"), arguments);
  return set_plainly(step, arguments[0], name_in(step, arguments[1], "attribute name"),
                     arguments.optional(2));
}

constexpr std::array kObjectMethods{
    Native{"__init__", object_init, 1, Native::kAnyNumber},
    Native{"__eq__", object_equals, 2, 2},
    Native{"__lt__", object_orders, 2, 2},
    Native{"__le__", object_orders, 2, 2},
    Native{"__gt__", object_orders, 2, 2},
    Native{"__ge__", object_orders, 2, 2},
    Native{"__hash__", object_hash, 1, 1},
    Native{"__getattribute__", object_get, 2, 2},
    Native{"__setattr__", object_set, 3, 3},
    Native{"__delattr__", object_set, 2, 2},
};

class ObjectType final : public Type {
 public:
  constexpr ObjectType() : Type("object") {}

  [[nodiscard]] const Type* base() const override { return nullptr; }
  [[nodiscard]] Natives methods() const override { return kObjectMethods; }
};

}  // namespace

const Type& object_type() {
  static constexpr ObjectType kType;
  return kType;
}

}  // namespace everypath
