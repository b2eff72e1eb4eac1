#include "cli/io/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <random>
#include <system_error>

#include "analysis/commands.h"

namespace everypath::cli {
namespace {

namespace fs = std::filesystem;

int write_file(const fs::path& path, int flags, std::string_view text) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
  if (descriptor < 0) return errno;
  const int error = write_all(descriptor, text);
  return close(descriptor) != 0 && error == 0 ? errno : error;
}

int write_and_rename(const fs::path& path, std::string_view text) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  if (error) return error.value();
  const fs::path draft =
      real.parent_path() / fmt::format(".everypath-{:x}", std::random_device()());
  error.assign(write_file(draft, O_CREAT | O_EXCL, text), std::generic_category());
  if (!error && fs::exists(real)) fs::permissions(draft, fs::status(real).permissions(), error);
  if (!error) fs::rename(draft, real, error);
  if (error && error != std::errc::file_exists) unlink(draft.c_str());
  return error.value();
}

}  // namespace

fs::path absolute_path(const fs::path& path) {
  const fs::path normal = fs::absolute(path.empty() ? "." : path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

std::string identity_of(const std::string& path) {
  std::error_code error;
  const auto real = fs::canonical(path, error);
  return error ? path : real.string();
}

std::optional<std::string> read_regular_file(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  return std::string(std::istreambuf_iterator<char>(file), {});
}

std::vector<std::string_view> lines_of(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back(line);
  }
  return lines;
}

int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const auto written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {  // the reader has made its pipe non-blocking
      pollfd room{.fd = descriptor, .events = POLLOUT, .revents = 0};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

void replace_file(const fs::path& path, std::string_view text) {
  std::error_code ignored;
  const bool is_special = fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
  const int error = is_special ? write_file(path, 0, text) : write_and_rename(path, text);
  if (error != 0 && error != EPIPE) {
    throw UsageError(
        fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(error)));
  }
}

}  // namespace everypath::cli
