#pragma once

#include "model/type.h"

namespace everypath {

/// The bits of IEEE floats.
Natives struct_intrinsics();

}  // namespace everypath
