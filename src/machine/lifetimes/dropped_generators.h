#pragma once

#include <vector>

#include "machine/ending.h"
#include "machine/state.h"

namespace everypath {

// CPython closes a generator when its last reference goes, which runs the `finally` and `except`
// blocks around its `yield`. The machine counts no references, so it cannot tell when that is.

/// Whether the user's generator that runs in `frame` is inside such a block.
bool has_cleanup(const Frame& frame);
/// The generators that wait there.
std::vector<Ref> generators_with_cleanup(const State& state);

/// Turns the ending of a program into `unsupported` if it has dropped one of them.
void refuse_dropped_generators(const State& state, Ending& ending);

}  // namespace everypath
