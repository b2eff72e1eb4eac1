#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "model/name.h"
#include "model/step.h"
#include "model/value.h"
#include "support/operators.h"

namespace everypath {

/// The positional arguments of a native. A method's first is its object.
class Arguments : public Values {
 public:
  explicit Arguments(Values values) : Values(values) {}
  /// An optional argument: unbound if it was left out.
  [[nodiscard]] Value optional(std::size_t at) const { return at < size() ? (*this)[at] : Value(); }
};

/// A function or method written in C++.
///
/// The prelude may have a function of the same name (src/prelude/README.md says where). That one
/// takes the call if it has keywords, or if the native returns `Value::declined()`.
struct Native {
  static constexpr std::uint8_t kAnyNumber = UINT8_MAX;

  Name name;
  Value (*run)(Step&, Arguments) = nullptr;
  std::uint8_t fewest = 0;  // the machine checks the number of arguments,
  std::uint8_t most = 0;
  const Type& (*owner)() = nullptr;  // and that a method's object is of this type
};
using Natives = std::span<const Native>;

/// What the values of one built-in type can do. Each default raises CPython's `TypeError`, or
/// does what `object` does. Whatever returns a `Value` may hand over.
class Type {
 public:
  constexpr explicit Type(std::string_view name) : name_(name) {}
  Type(const Type&) = delete;
  Type& operator=(const Type&) = delete;

  [[nodiscard]] constexpr std::string_view name() const { return name_; }
  /// Null for `object` alone.
  [[nodiscard]] virtual const Type* base() const;
  /// Its methods in C++. More are in the prelude.
  [[nodiscard]] virtual Natives methods() const { return {}; }
  /// Calling the type. Declining leaves it to `construct` in the type's prelude module.
  virtual Value construct(Step& step, Arguments arguments) const;

  /// A bool.
  virtual Value truth(Step& step, const Value& self) const;
  virtual Value length(Step& step, const Value& self) const;
  /// A bool.
  virtual Value contains(Step& step, const Value& self, const Value& item) const;
  virtual Value get_item(Step& step, const Value& self, const Value& key) const;
  virtual Value set_item(Step& step, const Value& self, const Value& key, const Value& item) const;
  virtual Value delete_item(Step& step, const Value& self, const Value& key) const;

  virtual Value unary(Step& step, UnaryOp op, const Value& self) const;
  /// Either operand may be the one of this type. `NotImplemented` lets the other try.
  virtual Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const;
  /// `NotImplemented` falls back on `binary`.
  virtual Value in_place(Step& step, BinaryOp op, const Value& self, const Value& other) const;
  /// `self == other` as a formula, or nothing where Python code must run to tell. It never
  /// raises, and `other` is no instance of a class.
  virtual std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const;
  /// Any comparison. The default uses `equals`, and hands over to `__eq__` in the type's prelude
  /// module where that gives nothing. `NotImplemented` lets the other operand try.
  virtual Value compare(Step& step, CompareOp op, const Value& self, const Value& other) const;

  virtual Value iterate(Step& step, const Value& self) const;
  /// The next item of an iterator, or unbound at its end.
  virtual Value next(Step& step, const Value& self) const;
  /// A data attribute, such as a slice's `start`, or unbound if there is none of that name.
  /// Then the function of that name in the type's prelude module gives it, if there is one.
  virtual Value field(Step& step, const Value& self, Name name) const;
  /// Assigns to such an attribute, or deletes it if `value` is unbound. It may decline. The default
  /// calls `set_NAME` in the type's prelude module, without a value to delete.
  virtual Value set_field(Step& step, const Value& self, Name name, const Value& value) const;

 protected:
  ~Type() = default;

 private:
  std::string_view name_;
};

// One file in model/types defines each.
const Type& object_type();
const Type& type_type();  // of built-in types and of classes
const Type& none_type();
const Type& ellipsis_type();
const Type& not_implemented_type();
const Type& bool_type();
const Type& int_type();
const Type& float_type();
const Type& str_type();
const Type& bytes_type();
const Type& tuple_type();
const Type& list_type();
const Type& range_type();
const Type& slice_type();
const Type& dict_type();
const Type& dict_view_type();
const Type& set_type();
const Type& frozenset_type();
const Type& cursor_type();
const Type& generator_type();
const Type& coroutine_type();
const Type& async_generator_type();
const Type& cell_type();
const Type& traceback_type();  // its values are `Instance`s
const Type& function_type();
const Type& native_type();
const Type& method_type();
const Type& member_type();
const Type& alias_type();
const Type& module_type();
const Type& property_type();  // the values of these four are `Instance`s
const Type& classmethod_type();
const Type& staticmethod_type();
const Type& super_type();
/// Not a type that programs see: it turns operations on instances into their special methods.
const Type& instance_behaviour();

/// The behaviour of a value.
const Type& behaviour_of(const Value& value);

}  // namespace everypath
