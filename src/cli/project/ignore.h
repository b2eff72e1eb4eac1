#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace everypath::cli {

/// One line of a .gitignore file.
class IgnoreRule {
 public:
  /// The rule applies inside `folder`. A comment or an empty line matches nothing.
  IgnoreRule(std::string_view line, const std::filesystem::path& folder);

  /// `path` is absolute.
  [[nodiscard]] bool matches(const std::filesystem::path& path, bool is_folder) const;
  [[nodiscard]] bool is_negated() const { return negated_; }

 private:
  std::string folder_;                 // with a final slash
  std::vector<std::string> segments_;  // globs, or "**"
  bool negated_ = false;
  bool folders_only_ = false;
};

/// The rules of the .gitignore in `folder`, if it has one.
std::vector<IgnoreRule> read_gitignore(const std::filesystem::path& folder);

/// The nearest folder at or above this absolute one that has `.git`, or an empty path.
std::filesystem::path repository_of(std::filesystem::path folder);

/// The untracked files and folders under `folder` that git ignores, as absolute paths. That is none
/// if it ignores `folder` itself, which the user has then asked for. Nothing if git cannot say.
std::optional<std::set<std::filesystem::path>> ignored_by_git(const std::filesystem::path& folder);

/// The last rule that matches decides.
bool is_ignored(const std::vector<IgnoreRule>& rules, const std::filesystem::path& path,
                bool is_folder);

}  // namespace everypath::cli
