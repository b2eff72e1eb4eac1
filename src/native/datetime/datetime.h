#pragma once

#include "model/type.h"

namespace everypath {

/// The proleptic Gregorian calendar, as formulas that never fork.
Natives datetime_intrinsics();

}  // namespace everypath
