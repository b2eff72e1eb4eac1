#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace everypath::cli {

/// The files of `.everypath_cache/`. Each is replaced in one step and carries a checksum, so one
/// that is damaged, half written or of another build is as good as absent. Nothing here throws.
class CacheFolder {
 public:
  /// That of the project around `path`. Absent where the path is in no project, no repository and
  /// not below the working directory.
  static std::optional<CacheFolder> around(const std::string& path);

  [[nodiscard]] std::optional<std::string> read(std::string_view key) const;
  void write(std::string_view key, std::string_view bytes);

 private:
  CacheFolder(std::filesystem::path folder, std::string build);

  [[nodiscard]] std::string checksum_of(std::string_view bytes) const;
  void replace(const std::string& name, std::string_view bytes) const;
  /// Makes the folder, and removes what has not been written for long.
  void tidy() const;

  std::filesystem::path folder_;
  std::string build_;
  bool is_tidy_ = false;
};

}  // namespace everypath::cli
