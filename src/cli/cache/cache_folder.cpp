#include "cli/cache/cache_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

#include "cli/cache/build_identity.h"
#include "cli/io/files.h"
#include "cli/project/ignore.h"
#include "cli/project/subproject.h"
#include "environment/digest.h"
#include "environment/files.h"

namespace everypath::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kEntrySuffix = ".everypath-entry";
constexpr std::string_view kDraftSuffix = ".everypath-draft";
constexpr std::chrono::days kLifeOfAnEntry{30};
constexpr std::chrono::hours kLifeOfADraft{1};

fs::path root_around(const fs::path& path) {
  fs::path project = Subproject::root_of(path);
  if (!project.empty() && environment::is_file(project / "pyproject.toml")) return project;
  if (fs::path repository = repository_of(path); !repository.empty()) return repository;
  const fs::path here = absolute_path(".");
  return std::ranges::mismatch(here, path).in1 == here.end() ? here : fs::path();
}

std::string name_of_entry(std::string_view key) {
  return environment::digest_of(key) + std::string(kEntrySuffix);
}

}  // namespace

CacheFolder::CacheFolder(fs::path folder, std::string build)
    : folder_(std::move(folder)), build_(std::move(build)) {}

std::optional<CacheFolder> CacheFolder::around(const std::string& path) {
  const fs::path root = root_around(absolute_path(path));
  std::string build = build_identity();
  if (root.empty() || build.empty()) return std::nullopt;
  return CacheFolder(root / ".everypath_cache", std::move(build));
}

std::string CacheFolder::checksum_of(std::string_view bytes) const {
  return environment::digest_of(build_ + environment::digest_of(bytes));
}

std::optional<std::string> CacheFolder::read(std::string_view key) const {
  const std::string text = read_regular_file(folder_ / name_of_entry(key)).value_or("");
  const std::size_t end = text.find('\n');
  if (end == std::string::npos) return std::nullopt;
  std::string bytes = text.substr(end + 1);
  if (text.compare(0, end, checksum_of(bytes)) != 0) return std::nullopt;
  return bytes;
}

void CacheFolder::write(std::string_view key, std::string_view bytes) {
  if (!std::exchange(is_tidy_, true)) tidy();
  replace(name_of_entry(key), fmt::format("{}\n{}", checksum_of(bytes), bytes));
}

// Unlike `replace_file` it follows no link, which a checkout could have put there.
void CacheFolder::replace(const std::string& name, std::string_view bytes) const {
  const fs::path draft = folder_ / fmt::format("{:x}{}", std::random_device()(), kDraftSuffix);
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) return;
  const bool is_written = write_all(descriptor, bytes) == 0;
  if (close(descriptor) != 0 || !is_written || rename(draft.c_str(), (folder_ / name).c_str()) != 0)
    unlink(draft.c_str());
}

void CacheFolder::tidy() const {
  std::error_code ignored;
  fs::create_directory(folder_, ignored);
  if (!fs::exists(folder_ / ".gitignore", ignored)) {
    replace(".gitignore", "*\n");
    // Backup tools know a cache by this line.
    replace("CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n");
  }
  const auto now = fs::file_time_type::clock::now();
  for (const std::string& name : environment::names_in(folder_)) {
    const fs::file_time_type written = fs::last_write_time(folder_ / name, ignored);
    if ((name.ends_with(kEntrySuffix) && written < now - kLifeOfAnEntry) ||
        (name.ends_with(kDraftSuffix) && written < now - kLifeOfADraft))
      fs::remove(folder_ / name, ignored);
  }
}

}  // namespace everypath::cli
