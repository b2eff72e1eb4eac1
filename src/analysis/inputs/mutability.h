#pragma once

#include "machine/machine.h"
#include "model/shape.h"

namespace everypath {

/// Whether code in `module`, or in the modules of the class, may assign to an attribute of one of
/// its instances after the constructor has run. It goes by the names of the attributes alone.
bool may_be_reassigned(Machine& machine, const Value& type, const Value& module);

/// Whether a method of a dataclass or named tuple may give one of its instances an attribute
/// besides the fields of `record`.
bool may_gain_attributes(Machine& machine, const Shape& record, const Value& module);

/// Whether a statement that the import has skipped may have changed an object of the heap.
bool is_tainted(Machine& machine, const Value& object);

}  // namespace everypath
