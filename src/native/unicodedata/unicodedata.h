#pragma once

#include "model/type.h"

namespace everypath {

/// The character database, and normalization by utf8proc.
Natives unicodedata_intrinsics();

}  // namespace everypath
