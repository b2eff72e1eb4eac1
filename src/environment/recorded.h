#pragma once

#include <string>

#include "environment/observations.h"

namespace everypath::environment {

/// What the innermost recording holds as the answer to a question without a detail, or null.
const std::string* recorded_answer(Observation::Kind kind, const std::string& subject);

}  // namespace everypath::environment
