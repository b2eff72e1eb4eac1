#pragma once

#include <filesystem>
#include <vector>

#include "environment/variables.h"

/// The tools that install interpreters side by side.
namespace everypath::environment {

/// The folder whose children are the installations of pyenv, and that of uv.
std::filesystem::path pyenv_versions(const Variables& variable);
std::filesystem::path uv_versions(const Variables& variable);

/// The children of such a folder, the newest first.
std::vector<std::filesystem::path> installations_in(const std::filesystem::path& versions);

/// The installations that the scripts in a folder would run for a project, if they are pyenv's
/// shims.
std::vector<std::filesystem::path> behind_shims(const std::filesystem::path& folder,
                                                const std::filesystem::path& project,
                                                const Variables& variable);

}  // namespace everypath::environment
