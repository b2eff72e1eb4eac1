#include "cli/project/ignore.h"

#include <fnmatch.h>

#include <algorithm>
#include <system_error>

#include "cli/io/files.h"
#include "support/subprocess.h"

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

std::filesystem::path repository_of(std::filesystem::path folder) {
  for (std::error_code ignored; !std::filesystem::exists(folder / ".git", ignored);) {
    if (!folder.has_relative_path()) return {};
    folder = folder.parent_path();
  }
  return folder;
}

std::optional<std::set<std::filesystem::path>> ignored_by_git(const std::filesystem::path& folder) {
  const std::filesystem::path root = repository_of(folder);
  if (root.empty()) return std::nullopt;
  // A repository's own configuration could name a program as its monitor, which git would run.
  const auto listed =
      run_process({"git", "-C", root.string(), "-c", "core.fsmonitor=false", "ls-files", "-z",
                   "--others", "--ignored", "--exclude-standard", "--directory"});
  if (!listed || !listed->succeeded) return std::nullopt;
  std::set<std::filesystem::path> paths;
  for (std::string_view rest = listed->output; !rest.empty();) {
    const std::string_view name = rest.substr(0, rest.find('\0'));
    paths.insert(absolute_path(root / name));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
  }
  for (auto above = folder; above != root; above = above.parent_path()) {
    if (paths.contains(above)) paths.clear();
  }
  return paths;
}

bool is_ignored(const std::vector<IgnoreRule>& rules, const std::filesystem::path& path,
                bool is_folder) {
  const auto last = std::find_if(rules.rbegin(), rules.rend(), [&](const IgnoreRule& rule) {
    return rule.matches(path, is_folder);
  });
  return last != rules.rend() && !last->is_negated();
}

}  // namespace everypath::cli
