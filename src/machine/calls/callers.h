#pragma once

#include "model/builtins.h"

namespace everypath {

/// The intrinsics by which a model learns on whose behalf it runs.
Natives caller_intrinsics();

}  // namespace everypath
