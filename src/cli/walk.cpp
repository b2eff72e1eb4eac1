#include "cli/walk.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "cli/files.h"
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
  Walker(std::vector<IgnoreRule> rules, const std::vector<IgnoreRule>& excludes)
      : rules_(std::move(rules)), excludes_(excludes) {}

  /// `shown` is the folder as the user spelled it.
  void walk(const Path& shown, const Path& absolute) {
    const auto outer_rules = std::ssize(rules_);
    for (IgnoreRule& rule : read_gitignore(absolute)) rules_.push_back(std::move(rule));
    for (const auto& entry : sorted_entries(shown)) {
      std::error_code ignored;
      const Path name = entry.path().filename();
      const Path child = shown == "." ? name : entry.path();
      if (entry.is_directory(ignored) && !entry.is_symlink(ignored)) {
        if (!is_skipped_folder(child) && wanted(absolute / name, true))
          walk(child, absolute / name);
      } else if (is_source_file(name) && entry.is_regular_file(ignored) &&
                 wanted(absolute / name, false)) {
        contents_.files.push_back(child.string());
      }
    }
    rules_.erase(rules_.begin() + outer_rules, rules_.end());
  }

  FolderContents take() { return std::move(contents_); }

 private:
  [[nodiscard]] bool wanted(const Path& path, bool is_folder) const {
    return !is_ignored(rules_, path, is_folder) && !is_ignored(excludes_, path, is_folder);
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

  std::vector<IgnoreRule> rules_;
  const std::vector<IgnoreRule>& excludes_;
  FolderContents contents_;
};

}  // namespace

bool is_source_file(const Path& path) {
  return path.extension() == ".py" || syntax::dialect_of(path.string()) != syntax::Dialect::kPython;
}

FolderContents walk_folder(const Path& folder, const std::vector<IgnoreRule>& excludes) {
  const Path absolute = absolute_path(folder);
  Walker walker(inherited_rules(absolute), excludes);
  walker.walk(folder, absolute);
  return walker.take();
}

}  // namespace everypath::cli
