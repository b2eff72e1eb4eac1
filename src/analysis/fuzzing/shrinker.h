#pragma once

#include "analysis/subject/trial.h"
#include "support/function_ref.h"

namespace everypath::fuzzing {

/// Makes a failing input one that a person would write: short, near zero, and of plain letters.
/// `still_fails` may add the choices that its run makes.
Trial shrink(const Subject& subject, Trial trial, FunctionRef<bool(Trial&)> still_fails);

}  // namespace everypath::fuzzing
