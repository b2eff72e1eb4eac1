#pragma once

#include <string_view>

#include "model/step.h"

/// What an operation does when no formula describes its result: it tries a few operands one by
/// one, and leaves the result open for the rest.
namespace everypath {

/// An arbitrary value that stands for the result of `operation`. `Step::define` can narrow it.
Int open_int(Step& step, std::string_view operation);
Float open_float(Step& step, std::string_view operation);

/// A constant if `number` can take only a few values, else `number`.
Int pin_if_narrow(Step& step, const Int& number);
/// The same, and also a constant on the paths where its magnitude is at most `limit`.
Int pin_if_small(Step& step, const Int& number, int limit);

}  // namespace everypath
