#pragma once

#include "model/type.h"

namespace everypath {

/// Checksums and compression, by zlib.
Natives zlib_intrinsics();

}  // namespace everypath
