#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "analysis/commands.h"
#include "cli/arguments/settings.h"

namespace everypath::cli {

/// What the files of one project share. The targets of one command may lie in several.
struct Subproject {
  /// The one that holds `path`, with its own configuration under the flags of `invoked`. Throws
  /// `UsageError`, or `SourceError` for a fault in the configuration.
  Subproject(const Settings& invoked, const std::string& path);

  /// The nearest folder at or above `path` with a configuration or an environment; else empty.
  static std::filesystem::path root_of(const std::string& path);

  Settings settings;
  std::shared_ptr<const environment::Interpreter> python;  // null where there is none
  std::shared_ptr<const Workspace> workspace;              // once its files are known
};

}  // namespace everypath::cli
