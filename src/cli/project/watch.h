#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "cli/arguments/settings.h"

namespace everypath::cli {

/// Notices when a file that the targets name is changed, added or removed.
class Watcher {
 public:
  /// Takes the files as they are now. Do that before they are read, so that no edit is missed.
  explicit Watcher(const Settings& settings);

  /// Also watches these, which were found to be imported.
  void add(const std::vector<std::string>& files);
  [[nodiscard]] bool has_changed() const;
  /// Returns after a change or an interrupt.
  void wait() const;

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  using Stamps = std::map<std::string, Stamp>;

  static Stamp stamp_of(const std::string& file);
  [[nodiscard]] Stamps target_stamps() const;

  const Settings& settings_;
  Stamps targets_;
  Stamps imports_;
};

}  // namespace everypath::cli
