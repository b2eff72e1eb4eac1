#pragma once

#include <string_view>

#include "model/step.h"

namespace everypath {

/// `math.NAME(number)`, for a function of one float that the C library computes. It raises under
/// the exact conditions, and leaves the result open where `number` is symbolic.
Float elementary_function(Step& step, std::string_view name, const Float& number);

}  // namespace everypath
