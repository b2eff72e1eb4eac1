#pragma once

#include "model/step.h"
#include "model/type.h"

/// What the prelude needs to take functions apart, to build them, and to compile text.
namespace everypath {

/// What `globals()` gives in code of that module. It may hand over.
Value globals_in(Step& step, const Value& module);

Natives function_intrinsics();

}  // namespace everypath
