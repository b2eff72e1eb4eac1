#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/commands.h"
#include "cli/arguments/settings.h"
#include "cli/project/change.h"
#include "cli/project/subproject.h"
#include "cli/project/target_spec.h"

namespace everypath::cli {

/// A function that a target stands for.
struct Function {
  Target target;
  std::uint32_t line = 0;

  static Function of(const result::Subject& subject) {
    return {{subject.file, subject.function}, subject.line};
  }
  [[nodiscard]] result::Subject subject() const { return {target.path, target.name, line}; }
};

struct Selection {
  std::vector<Function> functions;
  std::vector<result::Diagnostic> errors;
  std::size_t skipped = 0;  // by --only-contracts
  bool has_fault = false;   // one of the errors is an internal one
};

/// Null if the file has none of that name.
const FunctionEntry* find_entry(const FileListing& listing, const std::string& name);

/// The files that the targets name, and the functions in them.
class Project {
 public:
  /// Walks folders and asks git for revisions, but parses nothing yet. `supplied` stand for files
  /// on the disk, as an editor's unsaved text does. Throws `UsageError`.
  explicit Project(const Settings& settings, std::vector<SuppliedFile> supplied = {});
  /// The same targets, with these bytes in place of some files.
  Project(const Project& other, const std::vector<SuppliedFile>& supplied);

  /// Those of the command line and the first target.
  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// That of the first target.
  [[nodiscard]] const Workspace& workspace() const { return *first_->workspace; }
  /// The same; null where there is no interpreter.
  [[nodiscard]] const environment::Interpreter* python() const { return first_->python.get(); }
  /// For the file of one of its functions.
  [[nodiscard]] const Workspace& workspace_of(const std::string& file) const {
    return *homes_.at(file)->workspace;
  }
  [[nodiscard]] const Settings& settings_of(const std::string& file) const {
    return homes_.at(file)->settings;
  }
  [[nodiscard]] const environment::Interpreter* python_of(const std::string& file) const {
    return homes_.at(file)->python.get();
  }
  /// The file or folder of the first target.
  [[nodiscard]] const std::string& first_path() const { return first_path_; }
  /// Whether no file is supplied, or taken from a revision.
  [[nodiscard]] bool is_on_disk() const { return is_on_disk_; }
  /// The files that the targets name, and those that have been imported so far.
  [[nodiscard]] std::vector<std::string> files() const;

  /// Since `Settings::revision`; null where there is none.
  [[nodiscard]] const Change* change() const { return change_.get(); }
  /// Whether the targets take all of a file, or would if it were still there.
  [[nodiscard]] bool takes_whole(const std::string& file) const;
  /// Whether a target names just this function.
  [[nodiscard]] bool names(const result::Subject& subject) const;
  /// One line for each environment that lacks packages which have been imported so far.
  [[nodiscard]] std::vector<std::string> import_warnings() const;

  /// This shard's part of all the functions of all the targets, each once. After a change, those
  /// are the ones that it can have touched.
  [[nodiscard]] Selection all_functions() const;
  /// The one function of the target at `index`. Throws `UsageError` or `SourceError`.
  [[nodiscard]] Function only_function(std::size_t index) const;

 private:
  /// Null after an error in its configuration, which costs no other project.
  const Subproject* find_subproject(const std::string& path);
  void add_folder(const TargetSpec& folder, const Subproject& around);
  void name_functions_at_lines();
  [[nodiscard]] bool needs_listing(const TargetSpec& file) const;

  const Settings& settings_;
  std::string first_path_;
  bool is_on_disk_ = true;
  std::shared_ptr<const Change> change_;
  std::vector<std::string> folders_;
  std::vector<TargetSpec> files_;
  std::vector<result::Diagnostic> errors_;
  std::map<std::filesystem::path, Subproject> subprojects_;  // by their roots
  const Subproject* first_ = nullptr;
  std::map<std::string, const Subproject*> homes_;  // of the files
};

}  // namespace everypath::cli
