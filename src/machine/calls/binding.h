#pragma once

#include <span>

#include "model/objects.h"
#include "model/step.h"

namespace everypath {

/// Puts each argument into the slot of its parameter, or raises CPython's `TypeError`.
void bind_arguments(Step& step, const Function& function, Values arguments, Keywords keywords,
                    std::span<Value> slots);

}  // namespace everypath
