#pragma once

#include <filesystem>
#include <string>

#include "cli/arguments/settings.h"

namespace everypath::cli {

/// Applies `[tool.everypath]` of the nearest pyproject.toml at or above `start` that has one. Keys
/// are the names of flags; those that the command does not take are checked and passed over. Throws
/// `SourceError` at a fault.
void apply_config(const std::filesystem::path& start, Settings& settings);

/// `project.requires-python` of the nearest pyproject.toml at or above `start`, or else nothing.
std::string required_python(const std::filesystem::path& start);

}  // namespace everypath::cli
