#pragma once

#include "machine/machine.h"
#include "model/name.h"
#include "model/type.h"

namespace everypath {

/// An intrinsic of the model, of a native module or of the machine; or null.
const Native* find_any_intrinsic(Name name);

/// For the machine's own intrinsics, which see frames and roots.
inline Machine& machine_of(Step& step) { return static_cast<Machine&>(step); }
Natives history_intrinsics();

}  // namespace everypath
