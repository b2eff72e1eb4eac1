#pragma once

#include <string>
#include <vector>

#include "analysis/commands.h"

namespace everypath::cli {

/// The source files of a git revision, in a folder `REVISION:` that does not exist, so that the old
/// code imports the old modules.
struct Revision {
  std::vector<SuppliedFile> files;
  std::string path;  // the one that was asked for
};

/// `path` is a path in the working tree. Throws `UsageError`.
Revision read_revision(const std::string& revision, const std::string& path);

}  // namespace everypath::cli
