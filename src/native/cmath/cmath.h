#pragma once

#include "model/type.h"

namespace everypath {

Natives cmath_intrinsics();

}  // namespace everypath
