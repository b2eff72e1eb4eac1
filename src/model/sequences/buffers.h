#pragma once

#include "model/step.h"
#include "model/type.h"
#include "model/value.h"

namespace everypath {

/// The content of a bytes-like object as plain bytes, or unbound for any other value. It raises for
/// a memoryview that has been released or has gaps. `runtime/buffers.py` says what is bytes-like.
Value bytes_in(Step& step, const Value& value);

Natives buffer_intrinsics();

}  // namespace everypath
