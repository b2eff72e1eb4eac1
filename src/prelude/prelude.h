#pragma once

#include <optional>
#include <string_view>

namespace everypath {

/// The text of a file under src/prelude/python.
std::optional<std::string_view> prelude_file(std::string_view relative_path);

}  // namespace everypath
