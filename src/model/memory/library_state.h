#pragma once

#include <string_view>
#include <vector>

#include "model/step.h"
#include "model/value.h"

namespace everypath {

// The prelude is frozen and shared, so each path keeps what its modules have to remember.

/// None if nothing was remembered under that name.
Value recall(Step& step, std::string_view name);
/// The items of a remembered tuple, or none.
std::vector<Value> recall_all(Step& step, std::string_view name);
void remember(Step& step, std::string_view name, Value value);

}  // namespace everypath
