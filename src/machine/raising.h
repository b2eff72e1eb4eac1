#pragma once

#include "machine/machine.h"

namespace everypath {

/// What `sys.exception()` gives, or unbound. The prelude's own handlers do not count.
Value handled_exception(Machine& machine);

}  // namespace everypath
