#pragma once

#include "model/step.h"
#include "model/type.h"
#include "model/value.h"

/// The built-ins that reduce a built-in sequence to one value, as a formula. They decline other
/// iterables, and items that take Python code.
namespace everypath {

Value builtin_all(Step& step, Arguments arguments);
Value builtin_any(Step& step, Arguments arguments);
Value builtin_sum(Step& step, Arguments arguments);
Value builtin_min(Step& step, Arguments arguments);
Value builtin_max(Step& step, Arguments arguments);

}  // namespace everypath
