#include "model/type.h"

#include <array>
#include <stdexcept>

#include "model/objects.h"
#include "model/operations.h"

namespace everypath {

const Type* Type::base() const { return this == &object_type() ? nullptr : &object_type(); }

Value Type::construct(Step& /*step*/, Arguments /*arguments*/) const { return Value::declined(); }

Value Type::truth(Step& /*step*/, const Value& /*self*/) const { return Bool(true); }

Value Type::length(Step& step, const Value& self) const {
  step.raise(Error::kTypeError, "object of type '{}' has no len()", type_name(step, self));
}

Value Type::contains(Step& step, const Value& self, const Value& item) const {
  if (self.is(Kind::kCursor) || self.is(Kind::kGenerator)) {
    return step.hand_over("runtime.sequences.contains", {self, item});
  }
  step.raise(Error::kTypeError, "argument of type '{}' is not iterable", type_name(step, self));
}

Value Type::get_item(Step& step, const Value& self, const Value& /*key*/) const {
  step.raise(Error::kTypeError, "'{}' object is not subscriptable", type_name(step, self));
}

Value Type::set_item(Step& step, const Value& self, const Value& /*key*/,
                     const Value& /*item*/) const {
  step.raise(Error::kTypeError, "'{}' object does not support item assignment",
             type_name(step, self));
}

Value Type::delete_item(Step& step, const Value& self, const Value& /*key*/) const {
  step.raise(Error::kTypeError, "'{}' object doesn't support item deletion", type_name(step, self));
}

Value Type::unary(Step& step, UnaryOp op, const Value& self) const {
  step.raise(Error::kTypeError, "bad operand type for unary {}: '{}'", symbol_of(op),
             type_name(step, self));
}

Value Type::binary(Step& /*step*/, BinaryOp /*op*/, const Value& /*left*/,
                   const Value& /*right*/) const {
  return Value::not_implemented();
}

Value Type::in_place(Step& /*step*/, BinaryOp /*op*/, const Value& /*self*/,
                     const Value& /*other*/) const {
  return Value::not_implemented();
}

std::optional<Bool> Type::equals(Step& /*step*/, const Value& self, const Value& other) const {
  return same(self, other);
}

Value Type::compare(Step& step, CompareOp op, const Value& self, const Value& other) const {
  if (op != CompareOp::kEqual && op != CompareOp::kNotEqual) return Value::not_implemented();
  if (const std::optional<Bool> alike = equals(step, self, other)) {
    return op == CompareOp::kEqual ? *alike : !*alike;
  }
  const Value method = step.find_in_prelude(*this, "__eq__");
  if (!method.is_bound()) step.unsupported("comparing these {} values is not modelled", name());
  if (op == CompareOp::kNotEqual) {
    return step.hand_over("runtime.entry.differ", {method, self, other});
  }
  return step.call(method, std::initializer_list<Value>{self, other});
}

Value Type::iterate(Step& step, const Value& self) const {
  step.raise(Error::kTypeError, "'{}' object is not iterable", type_name(step, self));
}

Value Type::next(Step& step, const Value& self) const {
  step.raise(Error::kTypeError, "'{}' object is not an iterator", type_name(step, self));
}

Value Type::field(Step& /*step*/, const Value& /*self*/, Name /*name*/) const { return {}; }

Value Type::set_field(Step& step, const Value& self, Name name, const Value& value) const {
  const std::string setter = fmt::format("set_{}", name.text());
  const Value function = step.find_in_prelude(*this, Name(std::string_view(setter)));
  if (!function.is_bound()) return Value::declined();
  const std::array arguments{self, value};
  return step.call(function, Values(arguments).first(value.is_bound() ? 2 : 1));
}

const Type& behaviour_of(const Value& value) {
  // clang-format off
  switch (value.kind()) {
    case Kind::kNone: return none_type();
    case Kind::kEllipsis: return ellipsis_type();
    case Kind::kNotImplemented: return not_implemented_type();
    case Kind::kBool: return bool_type();
    case Kind::kInt: return int_type();
    case Kind::kFloat: return float_type();
    case Kind::kStr: return str_type();
    case Kind::kBytes: return bytes_type();
    case Kind::kTuple: return tuple_type();
    case Kind::kRange: return range_type();
    case Kind::kSlice: return slice_type();
    case Kind::kMethod: return method_type();
    case Kind::kMember: return member_type();
    case Kind::kAlias: return alias_type();
    case Kind::kNative: return native_type();
    case Kind::kType: case Kind::kClass: return type_type();
    case Kind::kList: return list_type();
    case Kind::kDict: return dict_type();
    case Kind::kDictView: return dict_view_type();
    case Kind::kSet: return set_type();
    case Kind::kFrozenSet: return frozenset_type();
    case Kind::kCursor: return cursor_type();
    case Kind::kGenerator: return generator_type();
    case Kind::kCoroutine: return coroutine_type();
    case Kind::kAsyncGenerator: return async_generator_type();
    case Kind::kInternal: return value.as<Internal>().type();
    case Kind::kFunction: return function_type();
    case Kind::kInstance: return instance_behaviour();
    case Kind::kModule: return module_type();
    case Kind::kCell: return cell_type();
    case Kind::kCapsule: return object_type();
    case Kind::kUnbound: case Kind::kDeferred: case Kind::kOpaque:
    case Kind::kPending: case Kind::kDeclined: break;
  }
  // clang-format on
  throw std::logic_error("an operation was applied to something that is no value");
}

}  // namespace everypath
