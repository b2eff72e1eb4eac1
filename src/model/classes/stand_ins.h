#pragma once

#include "model/step.h"
#include "model/value.h"

/// Some values act as CPython's do, but are of another type: many a built-in is a function, a
/// generator or an instance of the prelude. `class_of` gives the type that they have here.
namespace everypath {

/// Whether it is written in Python here, but in C in CPython.
bool stands_for_built_in(Step& step, const Value& function);
/// The type that `value` has in CPython. An iterator whose type is not known gets `iterator`.
Value apparent_class_of(Step& step, const Value& value);
/// Ends the path unless that type is exact.
void require_true_type(Step& step, const Value& value);
/// Ends the path if two instances may be one object in CPython, as two equal complex numbers may.
void require_true_distinctness(Step& step, const Value& left, const Value& right);
/// `type(value)`, as a program may see it.
Value true_class_of(Step& step, const Value& value);

/// Whether it is a class of the prelude that CPython writes in C, and so mostly makes immutable.
bool stands_for_extension_type(Step& step, const Value& type);
/// An input such as a callback may have any class that can be called, and only one is tried.
/// Marks the path if `value` is one, as it is about to depend on that.
bool doubt_class_of_callback(Step& step, const Value& value);

}  // namespace everypath
