#pragma once

#include <vector>

#include "machine/ending.h"
#include "machine/state.h"

namespace everypath {

// CPython closes a generator when its last reference goes, which runs the `finally` and `except`
// blocks around its `yield`. The machine counts no references, so it cannot tell when that is.

/// The user's generators that wait inside such a block.
std::vector<Ref> generators_with_cleanup(const Heap& heap);

/// Turns the ending of a program into `unsupported` if it has dropped one of them.
void refuse_dropped_generators(const State& state, Ending& ending);

}  // namespace everypath
