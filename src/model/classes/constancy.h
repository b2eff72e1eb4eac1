#pragma once

#include "model/step.h"
#include "model/value.h"

namespace everypath {

/// Whether nothing that a tuple, list, dict or set holds can ever change, so that a shallow copy is
/// a deep one. It never forks, however symbolic the container, and may miss a truth.
bool holds_only_constants(Step& step, const Value& container);

/// Whether an instance may lie anywhere inside it. It never forks, and may err towards true.
bool may_hold_objects(Step& step, const Value& container);

}  // namespace everypath
