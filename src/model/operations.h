#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "model/name.h"
#include "model/step.h"
#include "model/value.h"
#include "support/operators.h"

/// Python's operations on values of any type. Whatever returns a `Value` may hand over.
namespace everypath {

Value binary(Step& step, BinaryOp op, const Value& left, const Value& right);
Value in_place(Step& step, BinaryOp op, const Value& left, const Value& right);
Value compare(Step& step, CompareOp op, const Value& left, const Value& right);

/// `left is right`. Where CPython promises nothing, as for equal ints, the answer is left open.
Bool identical(Step& step, const Value& left, const Value& right);
/// `left == right` as a formula, or nothing where Python code must run to tell.
std::optional<Bool> equal(Step& step, const Value& left, const Value& right);
/// As containers compare their items: `left is right or left == right`.
std::optional<Bool> equal_items(Step& step, const Value& left, const Value& right);

/// `if_true if condition else if_false` as one value, if one value can say that.
std::optional<Value> select_value(const Bool& condition, const Value& if_true,
                                  const Value& if_false);

/// What a `for` loop runs over: a built-in sequence or range itself, else its iterator.
Value loop_source(Step& step, const Value& iterable);
/// The next item of a `loop_source` of which `taken` were taken, or unbound at its end.
Value loop_item(Step& step, const Value& source, const Int& taken);
/// A tuple of exactly `count` items, as an assignment to so many targets takes them.
Value unpack(Step& step, const Value& iterable, std::size_t count);

Value get_attribute(Step& step, const Value& object, Name name);
Value set_attribute(Step& step, const Value& object, Name name, const Value& value);
Value delete_attribute(Step& step, const Value& object, Name name);

/// `type(value)`: a built-in type or a class.
Value class_of(Step& step, const Value& value);
/// Of two built-in types or classes, by inheritance alone.
bool is_subclass(Step& step, const Value& derived, const Value& base);
/// The name of a built-in type or class.
std::string class_name(Step& step, const Value& type);
/// The name of the type of `value`, for messages.
std::string type_name(Step& step, const Value& value);
/// Calls what is neither a function, a native nor a method: a type, a class, an instance.
Value call_object(Step& step, const Value& callee, Values arguments, Keywords keywords);
/// The built-in value inside an instance of a subclass of a built-in type, else `value`.
Value payload_of(Step& step, const Value& value);

/// An int or bool that is used as an index or a count. Raises `TypeError` for other built-ins.
Int as_index(Step& step, const Value& value);

}  // namespace everypath
