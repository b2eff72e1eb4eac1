#pragma once

#include "model/name.h"
#include "model/type.h"

namespace everypath {

/// A function of the prelude's module `_native`, or null.
const Native* find_intrinsic(Name name);

}  // namespace everypath
