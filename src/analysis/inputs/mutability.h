#pragma once

#include "machine/machine.h"

namespace everypath {

/// Whether code in `module`, or in the modules of the class, may assign to an attribute of one of
/// its instances after the constructor has run. It goes by the names of the attributes alone.
bool may_be_reassigned(Machine& machine, const Value& type, const Value& module);

}  // namespace everypath
