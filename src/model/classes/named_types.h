#pragma once

#include <string_view>

#include "model/step.h"
#include "model/type.h"
#include "model/value.h"

/// CPython has many types where the model has one behaviour: a type for each sort of iterator, of
/// dict view and of built-in method. A named type has CPython's name and members, and leaves the
/// work to the behaviour of each value.
namespace everypath {

bool is_named_type(const Type& type);
/// `enumerate`, `reversed` and `zip`, which programs can call and extend; else null.
const Type* find_iterator_class(std::string_view name);

/// The type of the descriptor of a slot, and of some fields of built-in types.
const Type& slot_type();
const Type& union_type();

/// The type of a cursor, dict view, member, bound method or alias.
const Type& named_type_of(Step& step, const Value& value);

}  // namespace everypath
