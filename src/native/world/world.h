#pragma once

#include "model/builtins.h"

namespace everypath {

/// What the model of the outside world needs: valid text, and the few real files that it may read.
Natives world_intrinsics();

}  // namespace everypath
