#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/commands.h"
#include "changes/impact.h"
#include "cli/project/revision.h"

namespace everypath::cli {

/// All that differs between a revision and the working tree, and the functions that it can touch.
class Change {
 public:
  Change(Revision revision, PythonVersion python);

  [[nodiscard]] const Revision& revision() const { return revision_; }
  /// The source files that have changed or gone, with the bytes that they had. Paths are absolute.
  [[nodiscard]] const std::vector<SuppliedFile>& earlier_files() const { return earlier_files_; }

  /// Throws `UsageError` if the file is outside the repository.
  [[nodiscard]] bool touches(const std::string& file) const { return find(file) != nullptr; }
  /// Absent unless it touches the function whose `def` is on that line. Line 0 is the top level.
  [[nodiscard]] std::optional<changes::Touch> touch_of(const std::string& file,
                                                       std::uint32_t line) const;
  /// Whether the file differs, and yet is not among `earlier_files`: it is new, or is no source.
  [[nodiscard]] bool cannot_undo(const std::string& file) const;

 private:
  [[nodiscard]] const changes::TouchedFile* find(const std::string& file) const;

  Revision revision_;
  std::vector<SuppliedFile> earlier_files_;
  std::set<std::string> other_files_;
  std::map<std::string, changes::TouchedFile> touched_;
};

}  // namespace everypath::cli
