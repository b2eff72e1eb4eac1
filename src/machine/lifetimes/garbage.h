#pragma once

#include "machine/state.h"

namespace everypath {

/// Frees the objects that the state cannot reach.
void collect_garbage(State& state);

}  // namespace everypath
