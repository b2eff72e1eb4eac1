#pragma once

#include "machine/frame.h"
#include "model/step.h"
#include "model/type.h"

namespace everypath {

/// Whether `frame` lies deeper than `sys.getrecursionlimit()` allows.
bool exceeds_recursion_limit(Step& step, const Frame& frame);

Natives recursion_intrinsics();

}  // namespace everypath
