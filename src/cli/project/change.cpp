#include "cli/project/change.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/io/files.h"
#include "cli/project/walk.h"
#include "environment/files.h"

namespace everypath::cli {

Change::Change(Revision revision, PythonVersion python) : revision_(std::move(revision)) {
  std::map<std::string, std::optional<std::string>> differences = revision_.differences();
  if (differences.empty()) return;
  std::vector<changes::File> sources;
  for (const std::string& path : walk_folder(revision_.root(), {}).files) {
    sources.push_back({path, read_regular_file(path).value_or("")});
    // A link is a module of its own, which changes with the file that it leads to.
    auto difference = differences.find(path);
    if (difference == differences.end()) difference = differences.find(identity_of(path));
    if (difference != differences.end()) sources.back().before = difference->second.value_or("");
  }
  for (const auto& [path, before] : differences) {
    if (before) {
      earlier_files_.push_back({path, *before});
    } else {
      other_files_.insert(path);
    }
  }
  for (const changes::File& file : sources) differences.erase(file.path);
  std::vector<std::string> data_files;
  for (auto& [path, before] : differences) {
    if (!is_source_file(path)) {
      data_files.push_back(path);
    } else if (before) {  // it is gone, or lies where the walk does not look
      sources.push_back({path, read_regular_file(path).value_or(""), std::move(before)});
    }
  }
  touched_ = changes::impact_of(sources, data_files, python);
}

const changes::TouchedFile* Change::find(const std::string& file) const {
  const std::filesystem::path& root = revision_.root();
  const auto is_outside = [&](const std::filesystem::path& path) {
    return std::ranges::mismatch(root, path).in1 != root.end();
  };
  std::filesystem::path real = environment::real_path(file).value_or(file);
  if (is_outside(real)) {  // it may be a link that lies inside
    const std::filesystem::path link = absolute_path(file);
    real = std::filesystem::path(identity_of(link.parent_path().string())) / link.filename();
  }
  if (is_outside(real)) {
    throw UsageError(fmt::format("{} is outside the repository {}, which has the revision `{}`",
                                 file, root.string(), revision_.name()));
  }
  const auto found = touched_.find(real);
  return found == touched_.end() ? nullptr : &found->second;
}

std::optional<changes::Touch> Change::touch_of(const std::string& file, std::uint32_t line) const {
  const changes::TouchedFile* touched = find(file);
  if (!touched) return std::nullopt;
  if (touched->is_whole || line == 0) return changes::Touch();
  const auto found = touched->functions.find(line);
  return found == touched->functions.end() ? std::nullopt : std::optional(found->second);
}

bool Change::cannot_undo(const std::string& file) const {
  return other_files_.contains(environment::real_path(file).value_or(file));
}

}  // namespace everypath::cli
