#pragma once

#include "model/type.h"

namespace everypath {

/// Message digests, by Nettle.
Natives hashlib_intrinsics();

}  // namespace everypath
