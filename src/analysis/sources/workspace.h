#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/commands.h"
#include "analysis/snapshots/pool.h"
#include "analysis/sources/module_finder.h"
#include "analysis/sources/snippets.h"
#include "environment/bundles.h"
#include "environment/interpreter.h"
#include "environment/observations.h"
#include "ir/code.h"
#include "lower/lower.h"
#include "machine/loader.h"
#include "machine/routine.h"
#include "syntax/source.h"

namespace everypath {

/// A file that has been read, or the reason why it could not be.
struct LoadedFile {
  std::optional<syntax::Source> source;
  std::unique_ptr<ir::Module> code;
  std::map<std::string_view, const ir::Code*> definitions;
  std::optional<result::Diagnostic> error;
  std::string digest;  // of its text, or else of the error; empty in the prelude
};

class Workspace final : public Loader {
 public:
  Workspace(std::vector<SuppliedFile> supplied,
            std::shared_ptr<const environment::Interpreter> python);

  /// Null where there is no interpreter.
  [[nodiscard]] const environment::Interpreter* python() const { return python_.get(); }

  [[nodiscard]] const LoadedFile& file(const std::string& path) const;
  /// Its text as it is supplied, or else on the disk. Throws `syntax::SyntaxError`.
  [[nodiscard]] syntax::Source read_source(const std::string& path) const;
  [[nodiscard]] std::uintmax_t size_of(const std::string& real_path) const;
  /// Whether `file` would make that observation again. It parses nothing.
  [[nodiscard]] bool has_same_file(const environment::Observation& observation) const;
  [[nodiscard]] const ModuleFinder& finder() const { return finder_; }
  [[nodiscard]] std::vector<std::string> paths_read() const;
  /// The packages that were imported and are not installed.
  [[nodiscard]] std::vector<std::string> missing_packages() const;

  /// What `make` gives, once for each key.
  template <typename T>
  [[nodiscard]] std::shared_ptr<const T> shared(
      const std::string& key, FunctionRef<std::shared_ptr<const void>()> make) const {
    return std::static_pointer_cast<const T>(shared_value(key, make));
  }

  [[nodiscard]] SnapshotPool& snapshots() const { return snapshots_; }
  [[nodiscard]] environment::Bundles& bundles() const { return bundles_; }
  /// Lets `paths_read` and `missing_packages` tell of an analysis that ran elsewhere.
  void take_note(const environment::Observations& observations) const;

  [[nodiscard]] const syntax::Source* source_of(const ir::Module& code) const;
  [[nodiscard]] result::Place place_of(const Location& location) const;

  [[nodiscard]] PythonVersion python_version() const override {
    return python_ ? python_->version : PythonVersion{};
  }
  [[nodiscard]] const ir::Module* find_prelude(std::string_view name) const override;
  [[nodiscard]] std::vector<std::string> installation() const override;
  [[nodiscard]] bool has_environment() const override { return python_ != nullptr; }
  [[nodiscard]] std::vector<std::string> search_path(const std::string& target) const override;
  [[nodiscard]] std::optional<ModuleFile> find_module(std::string_view name,
                                                      std::span<const std::string> folders,
                                                      const std::string& target) const override;
  [[nodiscard]] std::optional<ModuleFile> find_shadow(std::string_view name,
                                                      const std::string& target) const override;
  [[nodiscard]] ModuleFile find_target(const std::string& path) const override;
  [[nodiscard]] std::string module_name(const std::string& path) const override;
  [[nodiscard]] const ir::Compilation& compile(const ir::Snippet& snippet) const override {
    return snippets_.compile(snippet, python_version());
  }
  void note_missing(std::string_view package) const override;

 private:
  void note_read(const std::string& path) const;
  std::shared_ptr<const void> shared_value(const std::string& key,
                                           FunctionRef<std::shared_ptr<const void>()> make) const;
  const LoadedFile& load(const std::string& key, const std::string& path,
                         FunctionRef<syntax::Source()> read_it, Provenance provenance) const;
  [[nodiscard]] const LoadedFile& file(const std::string& path, Provenance provenance) const;
  [[nodiscard]] ModuleFile read(const ModulePlace& place, Provenance provenance) const;

  std::map<std::string, std::string> supplied_;
  std::shared_ptr<const environment::Interpreter> python_;
  ModuleFinder finder_;
  mutable std::map<std::string, LoadedFile> files_;
  mutable std::map<std::string, std::shared_ptr<const void>> shared_values_;
  mutable std::map<const ir::Module*, const LoadedFile*> files_by_code_;
  mutable std::set<std::string> paths_read_;
  mutable std::set<std::string> missing_packages_;
  mutable environment::Bundles bundles_;
  mutable environment::Observations noted_bundles_;
  mutable Snippets snippets_;
  mutable SnapshotPool snapshots_;  // it points into the files
};

}  // namespace everypath
