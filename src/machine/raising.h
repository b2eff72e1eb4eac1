#pragma once

#include "machine/machine.h"

namespace everypath {

/// What `sys.exception()` gives, or unbound. The prelude's own handlers do not count.
Value handled_exception(Machine& machine);

/// The same for the innermost frame outside the prelude alone.
Value handled_by_caller(Machine& machine);

}  // namespace everypath
