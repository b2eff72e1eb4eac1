#include "cli/project/walk.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <system_error>
#include <utility>

#include "cli/io/files.h"
#include "syntax/source.h"

namespace everypath::cli {
namespace {

using Path = std::filesystem::path;

bool has_entry(const Path& folder, const char* name) {
  std::error_code ignored;
  return std::filesystem::exists(folder / name, ignored);
}

bool is_skipped_folder(const Path& folder) {
  return folder.filename().native().starts_with('.') || has_entry(folder, "pyvenv.cfg") ||
         has_entry(folder, "conda-meta");
}

/// The rules of the folders above this one, up to the root of its repository. Outside a repository
/// there are none.
std::vector<IgnoreRule> inherited_rules(Path folder) {
  std::vector<IgnoreRule> rules;
  while (!has_entry(folder, ".git")) {
    if (!folder.has_relative_path()) return {};
    folder = folder.parent_path();
    const std::vector<IgnoreRule> outer = read_gitignore(folder);
    rules.insert(rules.begin(), outer.begin(), outer.end());
  }
  return rules;
}

class Walker {
 public:
  explicit Walker(const std::vector<IgnoreRule>& excludes) : excludes_(excludes) {}

  /// The target, or a repository inside it. `shown` is the folder as the user spelled it.
  void enter(const Path& shown, const Path& absolute) {
    Ignored ignored{.paths = ignored_by_git(absolute),
                    .is_in_repository = !repository_of(absolute).empty()};
    if (!ignored.paths) ignored.rules = inherited_rules(absolute);
    walk(shown, absolute, ignored);
  }

  FolderContents take() { return std::move(contents_); }

 private:
  /// Git's answer, or else the rules so far.
  struct Ignored {
    std::optional<std::set<Path>> paths;
    std::vector<IgnoreRule> rules;
    bool is_in_repository = false;
  };

  void walk(const Path& shown, const Path& absolute, Ignored& ignored) {
    const auto outer_rules = std::ssize(ignored.rules);
    if (!ignored.paths)
      std::ranges::move(read_gitignore(absolute), std::back_inserter(ignored.rules));
    for (const auto& entry : sorted_entries(shown)) {
      std::error_code error;
      const Path name = entry.path().filename();
      const Path child = shown == "." ? name : entry.path();
      if (entry.is_directory(error) && !entry.is_symlink(error)) {
        if (is_skipped_folder(child) || !wanted(absolute / name, true, ignored)) continue;
        has_entry(child, ".git") ? enter(child, absolute / name)
                                 : walk(child, absolute / name, ignored);
      } else if (is_source_file(name) && entry.is_regular_file(error) &&
                 wanted(absolute / name, false, ignored)) {
        contents_.files.push_back(child.string());
      }
    }
    ignored.rules.erase(ignored.rules.begin() + outer_rules, ignored.rules.end());
  }

  bool wanted(const Path& path, bool is_folder, const Ignored& ignored) {
    if (is_ignored(excludes_, path, is_folder)) return false;
    if (ignored.paths) return !ignored.paths->contains(path);
    if (!is_ignored(ignored.rules, path, is_folder)) return true;
    contents_.may_lack_tracked_files |= ignored.is_in_repository;
    return false;
  }

  std::vector<std::filesystem::directory_entry> sorted_entries(const Path& folder) {
    std::vector<std::filesystem::directory_entry> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator next(folder, error), end; !error && next != end;
         next.increment(error)) {
      entries.push_back(*next);
    }
    if (error) {
      contents_.errors.push_back({{folder.string()}, "cannot read the folder: " + error.message()});
    }
    std::ranges::sort(entries);
    return entries;
  }

  const std::vector<IgnoreRule>& excludes_;
  FolderContents contents_;
};

}  // namespace

bool is_source_file(const Path& path) {
  return path.extension() == ".py" || syntax::dialect_of(path.string()) != syntax::Dialect::kPython;
}

FolderContents walk_folder(const Path& folder, const std::vector<IgnoreRule>& excludes) {
  Walker walker(excludes);
  walker.enter(folder, absolute_path(folder));
  return walker.take();
}

}  // namespace everypath::cli
