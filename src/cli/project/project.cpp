#include "cli/project/project.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <system_error>
#include <utility>

#include "cli/arguments/usage.h"
#include "cli/io/console.h"
#include "cli/io/files.h"
#include "cli/project/revision.h"
#include "cli/project/walk.h"
#include "environment/interpreter.h"
#include "report/pytest/pytest.h"

namespace everypath::cli {
namespace {

std::vector<std::filesystem::path> folders_of_modules(const Subproject& here) {
  std::vector<std::filesystem::path> folders{".", "src"};
  if (const std::filesystem::path root = Subproject::root_of("."); !root.empty())
    folders.insert(folders.end(), {root, root / "src"});
  if (here.python)
    folders.insert(folders.end(), here.python->site_path.begin(), here.python->site_path.end());
  return folders;
}

/// The tests that an earlier run wrote are there to be replaced, not to be tested in turn.
bool is_earlier_output(const Settings& settings, const std::string& file) {
  return settings.command == Command::kTests &&
         read_regular_file(file).value_or("").starts_with(report::kPytestHeading);
}

/// Whether a rule names the file, or a folder between it and `top`.
bool is_excluded(const std::vector<IgnoreRule>& rules, const std::string& file,
                 const std::filesystem::path& top) {
  const std::filesystem::path absolute = absolute_path(file);
  for (auto path = absolute; path != top && path.has_relative_path(); path = path.parent_path()) {
    if (is_ignored(rules, path, /*is_folder=*/path != absolute)) return true;
  }
  return false;
}

}  // namespace

Project::Project(const Settings& settings, std::vector<SuppliedFile> supplied)
    : settings_(settings) {
  const std::string start = parse_target(settings.targets.front()).path;
  first_ = &subprojects_.try_emplace(Subproject::root_of(start), settings, start).first->second;
  for (const std::string& text : settings.targets) {
    TargetSpec spec = parse_target(text);
    std::error_code ignored;
    if (spec == TargetSpec{.path = text} && !std::filesystem::exists(text, ignored))
      spec = find_dotted_target(text, folders_of_modules(*first_)).value_or(spec);
    if (first_path_.empty()) first_path_ = spec.path;
    const Subproject* home = find_subproject(spec.path);
    if (!home) continue;
    if (!spec.revision.empty()) {
      if (!settings.revision.empty())
        throw UsageError(fmt::format("`{}` is not in the working tree, so it has no change", text));
      const Revision revision(spec.revision, spec.path);
      std::ranges::move(revision.sources(spec.path), std::back_inserter(supplied));
      spec.path = revision.path_of(spec.path);
    } else if (std::filesystem::is_directory(spec.path, ignored)) {
      add_folder(spec, *home);
      folders_.push_back(spec.path);
      continue;
    }
    homes_[spec.path] = home;
    files_.push_back(std::move(spec));
  }
  if (!settings.revision.empty()) {
    change_ = std::make_shared<const Change>(Revision(settings.revision, first_path_),
                                             python() ? python()->version : PythonVersion());
    if (settings.command == Command::kDiff)
      std::ranges::move(change_->revision().sources(), std::back_inserter(supplied));
  }
  is_on_disk_ = supplied.empty();
  for (auto& [root, each] : subprojects_) each.workspace = make_workspace(supplied, each.python);
  name_functions_at_lines();
}

Project::Project(const Project& other, const std::vector<SuppliedFile>& supplied)
    : settings_(other.settings_),
      first_path_(other.first_path_),
      is_on_disk_(false),
      folders_(other.folders_),
      files_(other.files_),
      subprojects_(other.subprojects_) {
  std::map<const Subproject*, const Subproject*> copies;
  for (auto& [root, each] : subprojects_) {
    each.workspace = make_workspace(supplied, each.python);
    copies[&other.subprojects_.at(root)] = &each;
  }
  first_ = copies.at(other.first_);
  for (const auto& [file, home] : other.homes_) homes_[file] = copies.at(home);
}

const Subproject* Project::find_subproject(const std::string& path) {
  // The two functions of `diff` run in one machine.
  if (!takes_many_targets(settings_)) return first_;
  try {
    const auto [found, is_new] =
        subprojects_.try_emplace(Subproject::root_of(path), settings_, path);
    const auto& python = found->second.python;
    if (is_new && python && (!first_->python || python->executable != first_->python->executable))
      print_note(fmt::format("for {}, Python is {}",
                             found->first.empty() ? path : found->first.string(),
                             python->executable.string()));
    return &found->second;
  } catch (const SourceError& error) {
    errors_.push_back(error.diagnostic());
  } catch (const UsageError& error) {
    errors_.push_back({{path}, error.what()});
  }
  return nullptr;
}

void Project::add_folder(const TargetSpec& folder, const Subproject& around) {
  if (!takes_many_targets(settings_) || !folder.name.empty()) {
    throw UsageError(fmt::format("{} is a folder; name a file in it", folder.path));
  }
  FolderContents contents = walk_folder(folder.path, around.settings.excludes);
  if (contents.may_lack_tracked_files)
    print_note(
        "git gave no answer, so all that .gitignore names is skipped, even if it is committed");
  if (contents.files.empty() && contents.errors.empty())
    print_note(fmt::format("{} has no Python file, or only ones that are skipped", folder.path));
  for (std::string& file : contents.files) {
    const Subproject* home = find_subproject(file);
    if (!home || is_earlier_output(settings_, file)) continue;
    if (home != &around && is_excluded(home->settings.excludes, file, absolute_path(folder.path)))
      continue;
    homes_[file] = home;
    files_.push_back({.path = std::move(file)});
  }
  errors_.insert(errors_.end(), contents.errors.begin(), contents.errors.end());
}

std::vector<std::string> Project::files() const {
  std::vector<std::string> paths;
  for (const auto& [root, each] : subprojects_)
    std::ranges::move(files_read(*each.workspace), std::back_inserter(paths));
  for (const TargetSpec& spec : files_) paths.push_back(spec.path);
  return paths;
}

bool Project::takes_whole(const std::string& file) const {
  const std::filesystem::path real = identity_of(file);
  const auto holds_it = [&](const std::string& folder) {
    const std::filesystem::path top = identity_of(folder);
    return std::ranges::mismatch(top, real).in1 == top.end() &&
           !is_excluded(settings_.excludes, real, top);
  };
  return std::ranges::any_of(folders_, holds_it) ||
         std::ranges::any_of(files_, [&](const TargetSpec& spec) {
           return spec.name.empty() && identity_of(spec.path) == real;
         });
}

bool Project::names(const result::Subject& subject) const {
  return std::ranges::any_of(files_, [&](const TargetSpec& spec) {
    return spec.name == subject.function && identity_of(spec.path) == identity_of(subject.file);
  });
}

std::vector<std::string> Project::import_warnings() const {
  std::vector<std::string> warnings;
  for (const auto& [root, subproject] : subprojects_) {
    const std::vector<std::string> missing =
        subproject.workspace ? missing_packages(*subproject.workspace) : std::vector<std::string>();
    if (missing.empty()) continue;
    warnings.push_back(
        fmt::format("{} {} not installed for {}, so what needs {} is unsupported; --python picks "
                    "another environment",
                    fmt::join(missing, ", "), missing.size() == 1 ? "is" : "are",
                    subproject.python->executable.string(), missing.size() == 1 ? "it" : "them"));
  }
  return warnings;
}

}  // namespace everypath::cli
