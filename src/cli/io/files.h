#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace everypath::cli {

/// Absolute, without `.`, `..` or a final slash. Links are not followed.
std::filesystem::path absolute_path(const std::filesystem::path& path);

/// One name for a file, however it is reached.
std::string identity_of(const std::string& path);

/// Nothing if `path` is no regular file or cannot be read.
std::optional<std::string> read_regular_file(const std::filesystem::path& path);

/// The lines without their LF or CRLF, and without a BOM.
std::vector<std::string_view> lines_of(std::string_view text);

/// Writes all of `text`. Returns 0, or the `errno` of the failure.
int write_all(int descriptor, std::string_view text);

/// Replaces a file in one step, keeping its permissions and any link to it. A device or pipe is
/// written to instead. Throws `UsageError` if that fails, and leaves the old file as it was.
void replace_file(const std::filesystem::path& path, std::string_view text);

}  // namespace everypath::cli
