#include "environment/files.h"

#include <dirent.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <system_error>
#include <utility>

#include "environment/digest.h"
#include "environment/observations.h"
#include "environment/recorded.h"

namespace everypath::environment {

fs::file_type type_of(const fs::path& path) {
  std::error_code ignored;
  const fs::file_type type = fs::status(path, ignored).type();
  observe({Observation::Kind::kFileType, path, "", std::to_string(static_cast<int>(type))});
  return type;
}

bool is_file(const fs::path& path) { return type_of(path) == fs::file_type::regular; }

bool is_folder(const fs::path& path) { return type_of(path) == fs::file_type::directory; }

std::optional<fs::path> real_path(const fs::path& path) {
  // An analysis asks this often, and it takes a system call for each part of the path.
  const std::string* known = recorded_answer(Observation::Kind::kRealPath, path);
  if (known && !known->empty()) return *known;
  std::error_code error;
  fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  observe({Observation::Kind::kRealPath, path, "", real});
  return error ? std::nullopt : std::optional(std::move(real));
}

std::optional<std::string> bytes_of(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  std::optional<std::string> bytes;
  if (!error && size <= kMostDataBytes) {
    bytes.emplace(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes->data(), std::ssize(*bytes)))
      bytes.reset();
  }
  observe({Observation::Kind::kDataFile, path, "", bytes ? digest_of(*bytes) : ""});
  return bytes;
}

fs::path normalized(const fs::path& path) {
  std::error_code ignored;
  const fs::path normal = fs::absolute(path, ignored).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

std::string text_of(const fs::path& path) {
  constexpr std::uintmax_t kMostBytes = 1 << 20;
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);  // fails for a pipe or a device
  if (error) return "";
  std::string text(std::min(size, kMostBytes), '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  text.resize(static_cast<std::size_t>(file.gcount()));
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

std::vector<std::string> names_in(const fs::path& folder, std::string_view prefix,
                                  std::string_view suffix) {
  // A `directory_iterator` would build a path for each of the thousands of entries of /usr/bin.
  std::vector<std::string> names;
  DIR* stream = opendir(folder.c_str());
  while (const dirent* entry = stream ? readdir(stream) : nullptr) {
    const std::string_view name = entry->d_name;
    if (!name.starts_with('.') && name.starts_with(prefix) && name.ends_with(suffix))
      names.emplace_back(name);
  }
  if (stream) closedir(stream);
  std::ranges::sort(names);
  observe({Observation::Kind::kNames, folder, fmt::format("{}/{}", prefix, suffix),
           digest_of(fmt::format("{}", fmt::join(names, "/")))});
  return names;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::vector<std::string_view> fields_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> fields;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const std::string_view field = trimmed(text.substr(0, end)); !field.empty())
      fields.push_back(field);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return fields;
}

}  // namespace everypath::environment
