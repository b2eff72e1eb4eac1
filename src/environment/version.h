#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/python_version.h"

namespace everypath::environment {

/// Reads the numbers that start `3.12`, `3.12.1` or `3.13.0rc1`.
std::optional<PythonVersion> parse_version(std::string_view text);
/// As in `3.12.1`.
std::string dotted(PythonVersion version);
/// As in `python3.12`, which names the executable and the library's folder.
std::string short_name(PythonVersion version);

/// Whether the engine knows the rules of this release.
bool is_supported(PythonVersion version);
/// Whether a PEP 440 specifier such as `>=3.9,!=3.12.*` admits a version. A clause that cannot be
/// read admits all.
bool admits(std::string_view specifier, PythonVersion version);

}  // namespace everypath::environment
