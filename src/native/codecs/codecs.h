#pragma once

#include "model/type.h"

namespace everypath {

/// UTF-8 on constant text, which would be slow letter by letter in the prelude.
Natives codecs_intrinsics();

}  // namespace everypath
