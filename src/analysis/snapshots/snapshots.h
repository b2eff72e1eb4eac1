#pragma once

#include <string>

#include "analysis/session.h"
#include "analysis/snapshots/pool.h"

/// Both throw `LimitReached` if the import passes its own limit.
namespace everypath {

/// The import of a file and then of the session's late imports, which an earlier analysis may have
/// done. It lies on the snapshot of the package around the file.
ImportSnapshot import_snapshot(Session& session, const std::string& path);
/// The import of a file of another project, or of another revision, into `state`.
ImportSnapshot import_on_top(Session& session, const std::string& path, State state);

}  // namespace everypath
