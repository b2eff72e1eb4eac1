#pragma once

#include <string>

#include "model/step.h"
#include "model/value.h"

/// An unknown value stands for what cannot be modelled, such as a C extension. It is an instance
/// of no class that nothing can read, so a path may pass it around but learns nothing about it.
namespace everypath {

/// The global that `from m import *` binds if `m` is unknown: any name may come from there.
inline constexpr Name kUnknownNames = "*";
/// The same where no built-in can be hidden: a name that is found nowhere may be there after all.
inline constexpr Name kUnlistedNames = "*?";

/// The reason reads like "the C extension _ssl is not modelled".
Value make_unknown(Step& step, std::string reason);
bool is_unknown(Step& step, const Value& value);
/// Ends the path as unsupported if the value is unknown.
void require_known(Step& step, const Value& value);

}  // namespace everypath
