#pragma once

#include <cstdint>

#include "machine/frame.h"
#include "model/name.h"
#include "model/step.h"

namespace everypath {

/// The global or built-in with the frame's name number `name`.
Value load_global(Step& step, const Frame& frame, std::uint32_t name, bool may_be_opaque);
Value store_global(Step& step, const Frame& frame, Name name, const Value& value);
Value delete_global(Step& step, const Frame& frame, Name name);

}  // namespace everypath
