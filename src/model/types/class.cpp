#include <algorithm>
#include <array>
#include <vector>

#include "model/classes/aliases.h"
#include "model/classes/attributes.h"
#include "model/classes/construction.h"
#include "model/classes/hierarchy.h"
#include "model/classes/layout.h"
#include "model/classes/named_types.h"
#include "model/classes/special_methods.h"
#include "model/classes/stand_ins.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/type.h"
#include "support/python_rules.h"

namespace everypath {
namespace {

Value type_or(Step& step, Arguments arguments) { return unite(step, arguments[0], arguments[1]); }

Value type_reflected_or(Step& step, Arguments arguments) {
  return unite(step, arguments[1], arguments[0]);
}

Value type_is_instance(Step& step, Arguments arguments) {
  return Bool(is_subclass(step, class_of(step, arguments[1]), arguments[0]));
}

Value type_is_subclass(Step& step, Arguments arguments) {
  if (!is_type(arguments[1])) step.raise(Error::kTypeError, "issubclass() arg 1 must be a class");
  return Bool(is_subclass(step, arguments[1], arguments[0]));
}

constexpr std::array kTypeMethods{
    Native{"__or__", type_or, 2, 2},
    Native{"__ror__", type_reflected_or, 2, 2},
    Native{"__instancecheck__", type_is_instance, 2, 2},
    Native{"__subclasscheck__", type_is_subclass, 2, 2},
};

Value field_of_built_in_type(const Step& step, const Type& type, Name name) {
  if (&type == &union_type() && step.python().has(rules::kOneUnionType)) {
    if (name == "__name__" || name == "__qualname__") return make_str("Union");
    if (name == "__module__") return make_str("typing");
  }
  if (name == "__name__" || name == "__qualname__") return make_str(type.name());
  if (name == "__module__")
    return make_str(&type == &alias_type() || &type == &union_type() ? "types" : "builtins");
  if (name == "__base__") return type.base() ? Value(*type.base()) : Value::none();
  if (name != "__bases__") return {};
  return make_tuple(type.base() ? std::vector{Value(*type.base())} : std::vector<Value>());
}

Value field_of_class(Step& step, const Class& type, Name name) {
  if (name == "__name__" || name == "__qualname__") {
    if (const Value* shown = type.attributes.find("__everypath_shown_name__")) return *shown;
  }
  if (name == "__name__") return make_str(type.name);
  if (name == "__qualname__") return make_str(type.qualified_name);
  if (name == "__bases__") return make_tuple(type.bases);
  if (name == "__base__") return best_base(step, type.bases);
  const Value* stored = type.attributes.find(name);
  return stored ? *stored : Value();
}

/// Many classes of the standard library take a subscript, and the prelude does not say which.
bool may_be_generic(Step& step, const Value& type) {
  return is_exactly(type, type_type()) ||
         std::ranges::any_of(resolution_order(step, type), [&](const Value& ancestor) {
           return ancestor.is(Kind::kClass) && step.read<Class>(ancestor).is_model() &&
                  !find_own(step, ancestor, "__unmodelled__").is_bound();
         });
}

class TypeType final : public SpecialMethods {
 public:
  constexpr TypeType() : SpecialMethods("type") {}

  [[nodiscard]] Natives methods() const override { return kTypeMethods; }

  Value construct(Step& step, Arguments arguments) const override {
    return arguments.size() == 1 ? true_class_of(step, arguments[0]) : Value::declined();
  }

  Value get_item(Step& step, const Value& self, const Value& key) const override {
    if (find_special(step, self, "__getitem__").is_bound()) {
      return SpecialMethods::get_item(step, self, key);
    }
    const Access subscript = locate_attribute(step, self, "__class_getitem__");
    if (subscript.getter.is_bound())
      return step.hand_over("runtime.special.call_fetched", {subscript.getter, key});
    if (subscript.value.is_bound() && !subscript.value.is_none())
      return step.call(subscript.value, {&key, 1});
    if (may_be_generic(step, self)) return make_alias(step, self, key);
    step.raise(Error::kTypeError, "type '{}' is not subscriptable", class_name(step, self));
  }

  Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const override {
    const auto has_own_operator = [&](const Value& operand) {
      return find_override(step, class_of(step, operand), "__or__").is_bound();
    };
    if (op == BinaryOp::kBitOr && !has_own_operator(left) && !has_own_operator(right)) {
      Value united = unite(step, left, right);
      if (!united.is(Kind::kNotImplemented)) return united;
    }
    return SpecialMethods::binary(step, op, left, right);
  }

  Value field(Step& step, const Value& self, Name name) const override {
    if (name == "__mro__") return make_tuple(resolution_order(step, self));
    return self.is(Kind::kType) ? field_of_built_in_type(step, self.as_type(), name)
                                : field_of_class(step, step.read<Class>(self), name);
  }
};

}  // namespace

const Type& type_type() {
  static constexpr TypeType kType;
  return kType;
}

}  // namespace everypath
