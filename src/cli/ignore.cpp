#include "cli/ignore.h"

#include <fnmatch.h>

#include <algorithm>

#include "cli/files.h"

namespace everypath::cli {
namespace {

std::vector<std::string> segments_of(std::string_view path) {
  std::vector<std::string> segments;
  while (!path.empty()) {
    const std::string_view segment = path.substr(0, path.find('/'));
    if (!segment.empty()) segments.emplace_back(segment);
    path.remove_prefix(std::min(segment.size() + 1, path.size()));
  }
  return segments;
}

}  // namespace

IgnoreRule::IgnoreRule(std::string_view line, const std::filesystem::path& folder)
    : folder_((absolute_path(folder) / "").string()) {
  while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
  if (line.starts_with('#')) return;
  negated_ = line.starts_with('!');
  if (negated_) line.remove_prefix(1);
  folders_only_ = line.ends_with('/');
  if (folders_only_) line.remove_suffix(1);
  segments_ = segments_of(line);
  if (segments_.empty()) return;
  // A final "/**" is everything inside, but not the folder itself.
  if (segments_.back() == "**") segments_.emplace_back("*");
  if (line.find('/') == std::string_view::npos) segments_.insert(segments_.begin(), "**");
}

bool IgnoreRule::matches(const std::filesystem::path& path, bool is_folder) const {
  const std::string_view text = path.native();
  if (segments_.empty() || (folders_only_ && !is_folder) || !text.starts_with(folder_))
    return false;
  const std::vector<std::string> names = segments_of(text.substr(folder_.size()));
  // matched[n]: whether the segments so far match the first n names.
  std::vector<bool> matched(names.size() + 1);
  matched[0] = true;
  for (const std::string& segment : segments_) {
    if (segment == "**") {
      std::fill(std::find(matched.begin(), matched.end(), true), matched.end(), true);
      continue;
    }
    for (std::size_t n = names.size(); n > 0; --n) {
      matched[n] = matched[n - 1] && fnmatch(segment.c_str(), names[n - 1].c_str(), 0) == 0;
    }
    matched[0] = false;
  }
  return matched.back();
}

std::vector<IgnoreRule> read_gitignore(const std::filesystem::path& folder) {
  const std::string text = read_regular_file(folder / ".gitignore").value_or("");
  std::vector<IgnoreRule> rules;
  for (const std::string_view line : lines_of(text)) rules.emplace_back(line, folder);
  return rules;
}

bool is_ignored(const std::vector<IgnoreRule>& rules, const std::filesystem::path& path,
                bool is_folder) {
  const auto last = std::find_if(rules.rbegin(), rules.rend(), [&](const IgnoreRule& rule) {
    return rule.matches(path, is_folder);
  });
  return last != rules.rend() && !last->is_negated();
}

}  // namespace everypath::cli
