#pragma once

#include "model/type.h"

namespace everypath {

/// What lets minipy's `assume` and `assert` call a predicate without forking inside it.
Natives predicate_intrinsics();

}  // namespace everypath
