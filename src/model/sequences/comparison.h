#pragma once

#include <optional>

#include "model/step.h"
#include "model/value.h"
#include "support/operators.h"

namespace everypath {

/// `left op right` for `<`, `<=`, `>` or `>=`, as a formula. It gives nothing where the comparison
/// may raise or needs Python code.
std::optional<Bool> ordered(Step& step, CompareOp op, const Value& left, const Value& right);

}  // namespace everypath
