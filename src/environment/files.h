#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Small readers that never throw: what cannot be read is absent or empty. All but `text_of` tell
/// the current `Recording`.
namespace everypath::environment {

namespace fs = std::filesystem;

inline constexpr std::uintmax_t kMostDataBytes = 16 << 20;

fs::file_type type_of(const fs::path& path);
bool is_file(const fs::path& path);
bool is_folder(const fs::path& path);
/// Absolute, without `.`, `..` or a final slash. Links are not followed.
fs::path normalized(const fs::path& path);
/// Absolute, with links followed as far as it exists. Absent if that fails.
std::optional<fs::path> real_path(const fs::path& path);
/// All of a regular file. Absent if it cannot be read, or is over `kMostDataBytes`.
std::optional<std::string> bytes_of(const fs::path& path);
/// The start of a regular file. No file that describes an installation is longer.
std::string text_of(const fs::path& path);
/// The sorted names in a folder that start and end in this way.
std::vector<std::string> names_in(const fs::path& folder, std::string_view prefix = "",
                                  std::string_view suffix = "");

std::string_view trimmed(std::string_view text);
/// The trimmed pieces between any of the separators, but for empty ones.
std::vector<std::string_view> fields_of(std::string_view text, std::string_view separators);

}  // namespace everypath::environment
