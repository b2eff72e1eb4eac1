#pragma once

#include "machine/ending.h"
#include "machine/state.h"
#include "model/type.h"

/// When CPython frees an object. The machine counts no references, so it works this out from the
/// heap when asked. What an instance holds in `__everypath_weak__` it does not keep alive.
namespace everypath {

/// CPython calls the callback of a weak reference at once when its referent dies. If one is
/// overdue, the path has strayed from CPython's, so its `ending` becomes unsupported.
void refuse_overdue_callbacks(const State& state, Ending& ending);

Natives lifetime_intrinsics();

}  // namespace everypath
