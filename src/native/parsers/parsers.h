#pragma once

#include "model/type.h"

namespace everypath {

/// What the models of parsers need to run backwards.
Natives parser_intrinsics();

}  // namespace everypath
