#include "cli/project/project.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <new>
#include <set>
#include <system_error>
#include <utility>

#include "cli/arguments/suggest.h"
#include "cli/arguments/usage.h"
#include "cli/io/console.h"
#include "cli/io/files.h"
#include "cli/project/revision.h"
#include "cli/project/walk.h"
#include "environment/files.h"
#include "environment/interpreter.h"
#include "report/pytest/pytest.h"

namespace everypath::cli {
namespace {

result::Diagnostic missing_function(const TargetSpec& spec, const FileListing& listing) {
  std::vector<std::string> names;
  for (const FunctionEntry& entry : listing.checked) names.push_back(entry.name);
  for (const FunctionEntry& entry : listing.others) names.push_back(entry.name);
  const auto method = std::ranges::find_if(
      names, [&](const std::string& name) { return name.starts_with(spec.name + "."); });
  if (method != names.end()) {
    return {
        {spec.path},
        fmt::format("`{}` is a class; name a method, as in {}::{}", spec.name, spec.path, *method)};
  }
  return {{spec.path},
          fmt::format("there is no function `{}`{}", spec.name, advice(spec.name, names))};
}

FileListing listing_of(const Workspace& workspace, const std::string& path) {
  // Its JSON would parse as Python without a function, and so pass every check.
  if (path.ends_with(".ipynb")) {
    return {.errors = {{{path},
                        "notebooks are not read; export it as a .py file, or call "
                        "everypath.check() in a cell"}}};
  }
  return list_functions(workspace, path);
}

/// Any line outside the functions is top-level code.
std::string function_at(const FileListing& listing, std::uint32_t line) {
  const auto found = std::ranges::find_if(listing.checked, [&](const FunctionEntry& entry) {
    return entry.name != result::kTopLevel && entry.line <= line && line <= entry.last_line;
  });
  return found == listing.checked.end() ? std::string(result::kTopLevel) : found->name;
}

std::vector<std::filesystem::path> folders_of_modules(const Subproject& here) {
  std::vector<std::filesystem::path> folders{".", "src"};
  if (const std::filesystem::path root = Subproject::root_of("."); !root.empty())
    folders.insert(folders.end(), {root, root / "src"});
  if (here.python)
    folders.insert(folders.end(), here.python->site_path.begin(), here.python->site_path.end());
  return folders;
}

/// One name for a file, however it is reached.
std::string identity_of(const std::string& path) {
  std::error_code error;
  const auto real = std::filesystem::canonical(path, error);
  return error ? path : real.string();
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

const FunctionEntry* find_entry(const FileListing& listing, const std::string& name) {
  for (const auto* entries : {&listing.checked, &listing.others}) {
    const auto found = std::ranges::find(*entries, name, &FunctionEntry::name);
    if (found != entries->end()) return &*found;
  }
  return nullptr;
}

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
  for (TargetSpec& spec : files_) {
    if (spec.line > 0)
      spec.name = function_at(listing_of(workspace_of(spec.path), spec.path), spec.line);
  }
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

/// One that a change has not touched is not even parsed, unless the target itself may be wrong.
bool Project::needs_listing(const TargetSpec& file) const {
  return !change_ || !environment::is_file(file.path) || change_->touches(file.path) ||
         !file.name.empty();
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

Selection Project::all_functions() const {
  std::vector<FileListing> listings(files_.size());
  bool has_fault = false;
  for (std::size_t index = 0; index < files_.size() && !*settings_.options.interrupt; ++index) {
    if (!needs_listing(files_[index])) continue;
    const std::string& path = files_[index].path;
    try {
      listings[index] = listing_of(workspace_of(path), path);
    } catch (const std::bad_alloc&) {
      listings[index].errors = {{{path}, "the system has no memory left to read this file"}};
    } catch (const std::exception& fault) {
      has_fault = true;
      listings[index].errors = {{{path}, fmt::format("internal error: {}", fault.what())}};
    }
  }

  Selection selection{.errors = errors_, .has_fault = has_fault};
  std::set<std::pair<std::string, std::string>> seen;
  std::size_t position = 0;
  for (std::size_t index = 0; index < files_.size(); ++index) {
    const TargetSpec& spec = files_[index];
    const FileListing& listing = listings[index];
    const std::string identity = identity_of(spec.path);
    const auto take = [&](const FunctionEntry& entry, bool wanted) {
      if (change_ &&
          !change_->touch_of(spec.path, entry.name == result::kTopLevel ? 0 : entry.line))
        return;
      if (!seen.emplace(identity, entry.name).second) return;
      if (!wanted) {
        ++selection.skipped;
      } else if (position++ % settings_.shard.count == settings_.shard.index - 1) {
        selection.functions.push_back({{spec.path, entry.name}, entry.line});
      }
    };
    selection.errors.insert(selection.errors.end(), listing.errors.begin(), listing.errors.end());
    if (spec.name.empty()) {
      for (const FunctionEntry& entry : listing.checked) {
        take(entry, entry.is_switched_on &&
                        (!settings_of(spec.path).only_contracts || entry.has_contract_or_assert));
      }
      selection.errors.insert(selection.errors.end(), listing.faults.begin(), listing.faults.end());
    } else if (const FunctionEntry* entry = find_entry(listing, spec.name)) {
      take(*entry, true);
    } else if (listing.errors.empty() && !*settings_.options.interrupt) {
      selection.errors.push_back(missing_function(spec, listing));
    }
  }
  return selection;
}

Function Project::only_function(std::size_t index) const {
  const TargetSpec& spec = files_.at(index);
  const FileListing listing = listing_of(workspace_of(spec.path), spec.path);
  if (!listing.errors.empty()) throw SourceError(listing.errors.front());
  if (!spec.name.empty()) {
    const FunctionEntry* entry = find_entry(listing, spec.name);
    if (!entry) throw SourceError(missing_function(spec, listing));
    return {{spec.path, spec.name}, entry->line};
  }
  if (listing.has_top_level_code || listing.checked.empty()) {
    return {{spec.path, std::string(result::kTopLevel)}, 1};
  }
  if (listing.checked.size() == 1) {
    return {{spec.path, listing.checked[0].name}, listing.checked[0].line};
  }
  std::vector<std::string> names;
  for (const FunctionEntry& entry : listing.checked) names.push_back(entry.name);
  throw UsageError(fmt::format("name one function, as in {}::{}; the choices are {}",
                               settings_.targets.at(index), names.front(), fmt::join(names, ", ")));
}

}  // namespace everypath::cli
