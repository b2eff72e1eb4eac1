#pragma once

#include <vector>

#include "model/symbolic/symbolic_type.h"

/// Types as sets of values, ordered by inclusion. Each answer is null or false if an operand is
/// null.
namespace everypath {

/// The type without values.
SymbolicTypeRef no_value();
/// A narrow type that has all the values of both.
SymbolicTypeRef join(const SymbolicTypeRef& first, const SymbolicTypeRef& second);
/// The same, but a bound of `earlier` that has to move moves so far that a chain of these ends.
SymbolicTypeRef widen(const SymbolicTypeRef& earlier, const SymbolicTypeRef& added);
/// Whether `outer` is sure to have all the values of `inner`.
bool includes(const SymbolicTypeRef& outer, const SymbolicTypeRef& inner);

/// Whether some value of the type is, or holds, an object that is made for it.
bool makes_objects(const SymbolicType& type);

}  // namespace everypath
