#include "cli/io/destination.h"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>
#include <utility>

#include "analysis/commands.h"
#include "cli/io/console.h"
#include "cli/io/files.h"

namespace everypath::cli {

Destination::Destination(std::string path, report::Context::Detail detail)
    : path_(std::move(path)), detail_(detail) {
  if (path_.empty()) return;
  std::error_code ignored;
  if (std::filesystem::is_directory(path_, ignored)) {
    throw UsageError(fmt::format("cannot write {}: it is a folder", path_));
  }
  if (!std::filesystem::is_directory(std::filesystem::absolute(path_).parent_path(), ignored)) {
    throw UsageError(fmt::format("cannot write {}: its folder does not exist", path_));
  }
  refuse_read_only();
}

bool Destination::would_replace() const {
  std::error_code ignored;
  return !path_.empty() && std::filesystem::is_regular_file(path_, ignored);
}

/// A rename asks nothing of the old file's permissions, and root has them all.
void Destination::refuse_read_only() const {
  if (!would_replace()) return;
  using std::filesystem::perms;
  const perms writing = perms::owner_write | perms::group_write | perms::others_write;
  if ((std::filesystem::status(path_).permissions() & writing) == perms::none ||
      access(path_.c_str(), W_OK) != 0) {
    throw UsageError(fmt::format("cannot write {}: it is read-only", path_));
  }
}

void Destination::protect(const std::vector<std::string>& analysed) const {
  if (path_.empty()) return;
  for (const std::string& file : analysed) {
    std::error_code ignored;
    if (std::filesystem::equivalent(path_, file, ignored)) {
      throw UsageError(fmt::format("-o would replace {}, which is being analysed", file));
    }
  }
}

report::Context Destination::context() const {
  return {.color = path_.empty() && takes_color(STDOUT_FILENO),
          .output_path = path_,
          .detail = detail_};
}

void Destination::write(std::string_view text) const {
  if (path_.empty()) return print(text);
  refuse_read_only();
  replace_file(path_, text);
}

}  // namespace everypath::cli
