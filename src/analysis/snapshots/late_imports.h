#pragma once

#include <string>

#include "analysis/session.h"
#include "support/function_ref.h"

namespace everypath {

/// Calls `analyse` with a new session.
///
/// An import inside a function would run anew on every path, and change the heap inside loops and
/// formulas. So where a young analysis meets one of a library, it starts over from a snapshot that
/// has that library. So it does for a module that an annotation needs, since what is read off the
/// project's code is kept with a snapshot.
void in_session(const Workspace& workspace, const Options& options,
                FunctionRef<void(Session&)> analyse);

/// Whether the project could tell that a library has been imported ahead: it reads a new submodule
/// from a package that it had before, or the module `target` looks into `sys.modules`. In `heap`,
/// the library's objects are those that are not old.
bool shows_early_import(const Heap& heap, const Value& target);

/// Inside `in_session`: leaves for a new session on a usual import, if that has no such obstacle.
void start_over_if_usual_import_helps(const Session& session, const std::string& obstacle);

}  // namespace everypath
