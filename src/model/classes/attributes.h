#pragma once

#include "model/classes/namespaces.h"
#include "model/classes/stand_ins.h"
#include "model/name.h"
#include "model/objects.h"
#include "model/step.h"
#include "model/value.h"

/// The parts of attribute access that `object`, `type` and the built-in functions share.
namespace everypath {

/// The global of a module that has lazy imports. It is called like a `__getattr__`, and ahead of
/// one.
inline constexpr Name kLazyImports = "__everypath_lazy_imports__";

/// Where an attribute comes from. At most one of the two is bound.
struct Access {
  Value value;
  Value getter;  // calling it without arguments gives the value

  [[nodiscard]] bool is_found() const { return value.is_bound() || getter.is_bound(); }
};

bool is_symbolic_name(const Value& name);

/// Finds an attribute as `__getattribute__` does by default. It runs no Python code.
Access locate_attribute(Step& step, const Value& object, Name name);
/// `object.name` without `__getattribute__` and `__getattr__`.
Value get_plainly(Step& step, const Value& object, Name name);
/// Assigns without `__setattr__`. An unbound `value` deletes.
Value set_plainly(Step& step, const Value& object, Name name, const Value& value);

/// Whether the object has a `__getattribute__` or `__getattr__` written in Python.
bool has_read_hooks(Step& step, const Value& object);
/// Ends the path unless CPython is sure to lack the attribute too.
void confirm_missing(Step& step, const Value& object, Name name);
[[noreturn]] void raise_missing_attribute(Step& step, const Value& object, Name name);

/// The descriptor protocol. `object` is unbound where the attribute is read from `type` itself.
/// Nothing is found in an empty slot.
Access bind_definition(Step& step, const Value& definition, const Value& object, const Value& type,
                       Name name);
/// Assigns to the slot or the field of a built-in type that `descriptor` stands for.
Value assign_through(Step& step, const Value& descriptor, const Value& object, const Value& value);

/// A definition in the type of `self`, bound to it. It runs no Python code until it is called.
Value bind_special(Step& step, const Value& definition, const Value& self);
/// Calls a definition in the type of `self` as a method.
Value call_special(Step& step, const Value& definition, const Value& self, Values arguments,
                   Keywords keywords = {});

/// What a decorator, `staticmethod` or `classmethod` holds, however many there are; else `value`.
Value unwrapped(Step& step, Value value);

}  // namespace everypath
