#pragma once

#include <string_view>

#include "analysis/subject/trial.h"

namespace everypath {

/// Whether a `TypeError` with this message may only show that a guessed type is wrong. It cannot if
/// it is about a call's arity, or names only types that no guessed part of the input has.
bool may_blame_a_guess(std::string_view message, const Trial& trial);

}  // namespace everypath
