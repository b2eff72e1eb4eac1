#pragma once

#include "model/name.h"
#include "model/step.h"
#include "model/type.h"
#include "model/value.h"

namespace everypath {

/// The built-in of that name, or unbound if CPython has none. One that is not modelled is opaque.
Value find_builtin(Step& step, Name name);

// Each area of the model lists its own built-in functions and intrinsics.
Natives path_intrinsics();
Natives number_builtins();
Natives number_intrinsics();
Natives sequence_builtins();
Natives sequence_intrinsics();
Natives iterator_makers();  // what calling `enumerate`, `reversed` or `zip` tries first
Natives text_builtins();
Natives text_intrinsics();
Natives table_intrinsics();
Natives object_builtins();
Natives object_intrinsics();

}  // namespace everypath
