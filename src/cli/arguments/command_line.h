#pragma once

#include <string>
#include <variant>
#include <vector>

#include "cli/arguments/settings.h"

namespace everypath::cli {

/// The answer to `--help` or `--version`.
struct Information {
  std::string text;
};

/// Reads the words after the program's name, on top of the configuration that applies to the first
/// target. Throws `UsageError`, or `SourceError` for a fault in the configuration.
std::variant<Settings, Information> read_command_line(const std::vector<std::string>& words);

/// The settings for a file or folder, which may have another configuration than the first target.
/// Throws as `read_command_line` does.
Settings settings_at(const Settings& invoked, const std::string& path);

}  // namespace everypath::cli
