#pragma once

#include "model/type.h"

namespace everypath {

/// The proleptic Gregorian calendar, as linear formulas.
Natives datetime_intrinsics();

}  // namespace everypath
