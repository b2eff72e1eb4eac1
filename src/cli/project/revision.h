#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/commands.h"

namespace everypath::cli {

/// A git revision. All of this throws `UsageError` where git fails.
class Revision {
 public:
  /// In the repository around `path`, which need not exist.
  Revision(std::string name, const std::string& path);
  static bool exists(const std::string& name, const std::string& path);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The real path of the working tree.
  [[nodiscard]] const std::filesystem::path& root() const { return root_; }

  /// Its source files and `wanted`, if that is not empty, in a folder `NAME:` that does not exist.
  /// So the old code imports the old modules.
  [[nodiscard]] std::vector<SuppliedFile> sources(const std::string& wanted = "") const;
  /// Where those have a file of the working tree.
  [[nodiscard]] std::string path_of(const std::string& file) const;

  /// The files that differ in the working tree, untracked ones too, by their absolute paths. Each
  /// source file has the bytes that it had, unless it is new.
  [[nodiscard]] std::map<std::string, std::optional<std::string>> differences() const;

 private:
  [[nodiscard]] std::string inside(const std::string& file) const;
  /// Sets the bytes of each file, which hold the ID of its object until then.
  void fetch(std::vector<SuppliedFile>& files) const;

  std::string name_;
  std::filesystem::path root_;
  std::string tree_;
};

}  // namespace everypath::cli
