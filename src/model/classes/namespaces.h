#pragma once

#include <vector>

#include "model/name.h"
#include "model/objects.h"
#include "model/step.h"
#include "model/type.h"
#include "model/value.h"

/// The attributes that an instance, class, function or module holds itself.
///
/// They lie in its `Attributes`, where proofs and reports can see them, and `__dict__` is a view of
/// those. Only once a program assigns to `__dict__` do they lie in the dict that it gave.
namespace everypath {

/// The attribute that holds what was assigned to an object's `__dict__`.
inline constexpr Name kAssignedDict = "__everypath_dict__";

/// Null for an object that can hold none.
const Attributes* own_attributes(Step& step, const Value& object);

/// Unbound if it has none of that name. It looks at no descriptor.
Value find_own_attribute(Step& step, const Value& object, Name name);
/// An unbound `value` deletes.
void set_own_attribute(Step& step, const Value& object, Name name, const Value& value);
/// With its slots, its fields and those of the engine.
std::vector<Attributes::Entry> list_own_attributes(Step& step, const Value& object);

/// `object.__dict__`.
Value namespace_of(Step& step, const Value& object);
/// `object.__dict__ = dict`. An unbound `dict` deletes.
void replace_namespace(Step& step, const Value& object, const Value& dict);
/// Whether two instances are views of one `__dict__`, which is a single object in CPython.
bool are_one_namespace(Step& step, const Value& left, const Value& right);

Natives namespace_intrinsics();

}  // namespace everypath
