#pragma once

#include "model/type.h"

namespace everypath {

Natives sre_intrinsics();

}  // namespace everypath
