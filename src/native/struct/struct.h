#pragma once

#include "model/type.h"

namespace everypath {

/// Numbers to and from their digits and bits.
Natives struct_intrinsics();

}  // namespace everypath
