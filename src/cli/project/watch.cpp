#include "cli/project/watch.h"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <thread>

#include "cli/project/target_spec.h"
#include "cli/project/walk.h"

namespace everypath::cli {

Watcher::Watcher(const Settings& settings) : settings_(settings), targets_(target_stamps()) {}

Watcher::Stamp Watcher::stamp_of(const std::string& file) {
  std::error_code ignored;  // a missing file has a stamp of its own
  return {std::filesystem::last_write_time(file, ignored),
          std::filesystem::file_size(file, ignored)};
}

Watcher::Stamps Watcher::target_stamps() const {
  Stamps stamps;
  for (const std::string& target : settings_.targets) {
    const std::string path = parse_target(target).path;
    std::error_code ignored;
    const std::vector<std::string> files = std::filesystem::is_directory(path, ignored)
                                               ? walk_folder(path, settings_.excludes).files
                                               : std::vector{path};
    for (const std::string& file : files) {
      if (!std::filesystem::equivalent(file, settings_.output, ignored)) {
        stamps[file] = stamp_of(file);
      }
    }
  }
  return stamps;
}

void Watcher::add(const std::vector<std::string>& files) {
  for (const std::string& file : files) imports_[file] = stamp_of(file);
}

bool Watcher::has_changed() const {
  const auto is_stale = [](const auto& known) { return stamp_of(known.first) != known.second; };
  return target_stamps() != targets_ || std::ranges::any_of(imports_, is_stale);
}

void Watcher::wait() const {
  constexpr std::chrono::milliseconds kPollInterval(200);
  while (!*settings_.options.interrupt && !has_changed())
    std::this_thread::sleep_for(kPollInterval);
}

}  // namespace everypath::cli
