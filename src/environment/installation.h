#pragma once

#include <filesystem>
#include <optional>

#include "environment/interpreter.h"

namespace everypath::environment {

/// The version and folders of an executable, or of the one in an environment's folder, as CPython
/// finds them at start-up. It leaves the search path to `add_site`. Nothing if it is no CPython.
std::optional<Interpreter> read_installation(const std::filesystem::path& path);

/// Whether the packages of `base_prefix` and of the user can be imported.
bool sees_system_packages(const Interpreter& interpreter);

}  // namespace everypath::environment
