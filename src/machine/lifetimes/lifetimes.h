#pragma once

#include "machine/ending.h"
#include "machine/machine.h"
#include "model/type.h"

/// When CPython frees an object. The machine counts no references, so it works this out from the
/// heap when asked. What an instance holds in `__everypath_weak__` it does not keep alive.
namespace everypath {

/// When an object dies, CPython at once calls its `__del__` and the callbacks of its weak
/// references. If one is overdue, the path has strayed from CPython's, so its `ending` becomes
/// unsupported. A `__del__` that has nothing left to do is not overdue.
void refuse_overdue_callbacks(Machine& machine, Ending& ending);

Natives lifetime_intrinsics();

}  // namespace everypath
