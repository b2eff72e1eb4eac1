#pragma once

#include <cstdint>

#include "machine/frame.h"
#include "model/name.h"
#include "model/step.h"

namespace everypath {

/// The global that `from m import *` binds if `m` is not modelled: any name may come from there.
inline constexpr Name kUnknownNames = "*";
/// The same for a module that is modelled in part: a name that is found nowhere may be its own.
inline constexpr Name kUnlistedNames = "*?";

/// The global or built-in with the frame's name number `name`.
Value load_global(Step& step, const Frame& frame, std::uint32_t name, bool may_be_opaque);
Value store_global(Step& step, const Frame& frame, Name name, const Value& value);
Value delete_global(Step& step, const Frame& frame, Name name);

}  // namespace everypath
