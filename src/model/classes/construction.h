#pragma once

#include <vector>

#include "model/objects.h"
#include "model/step.h"
#include "model/type.h"
#include "model/value.h"

/// Making classes and their instances.
namespace everypath {

/// An instance that no `__new__` or `__init__` has seen.
Value make_instance(Step& step, Value type, Attributes attributes = {}, Value payload = {});
/// `type.__call__(type, ...)`.
Value instantiate(Step& step, const Value& type, Values arguments, Keywords keywords);
/// `owner.__new__(...)`.
Value call_new(Step& step, const Type& owner, Values arguments, Keywords keywords);

/// `type.__new__(metaclass, name, bases, namespace)`, short of `__set_name__` and
/// `__init_subclass__`. It takes the cell of `__class__` from `__classcell__`.
Value make_class(Step& step, const Value& metaclass, const Value& name, const Value& bases,
                 const Value& names);
/// `type.__subclasses__()`, for a class. As in CPython, it may list garbage.
std::vector<Value> subclasses_of(Step& step, const Value& type);
/// `type.__bases__ = bases`.
void replace_bases(Step& step, const Value& type, const Value& bases);

/// Raises for a text that no class can be named.
Name class_name_in(Step& step, const Value& text);

}  // namespace everypath
