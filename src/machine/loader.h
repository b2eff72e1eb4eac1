#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/code.h"
#include "ir/snippet.h"

namespace everypath {

/// What an import has found.
struct ModuleFile {
  std::string path;  // absolute; empty for a model of a module that has no file
  Provenance provenance = Provenance::kLibrary;
  std::vector<std::string> package_folders;  // its `__path__`; empty unless it is a package
  const ir::Module* code = nullptr;          // null unless there is source that can be read
  std::optional<std::string> syntax_error;
  bool is_extension = false;
};

/// Finds the code of modules. What it returns outlives the machine.
///
/// A `target` is the path of a file under analysis, which tells the project from its libraries.
class Loader {
 public:
  virtual ~Loader() = default;

  [[nodiscard]] virtual PythonVersion python_version() const = 0;
  /// Whether there is an interpreter, so that a module that is not found is not installed.
  [[nodiscard]] virtual bool has_environment() const = 0;
  /// Its executable, prefix, base prefix and standard library. Without one they are empty.
  [[nodiscard]] virtual std::vector<std::string> installation() const = 0;
  /// By its dotted path under src/prelude/python; null if there is none.
  [[nodiscard]] virtual const ir::Module* find_prelude(std::string_view name) const = 0;

  /// What `sys.path` starts with.
  [[nodiscard]] virtual std::vector<std::string> search_path(const std::string& target) const = 0;
  /// The module with that dotted name, whose last part is sought in `folders`. The standard
  /// library goes first, and a model stands for any library's module of its name.
  [[nodiscard]] virtual std::optional<ModuleFile> find_module(std::string_view name,
                                                              std::span<const std::string> folders,
                                                              const std::string& target) const = 0;
  /// The project's top-level module that has the name of a standard one.
  [[nodiscard]] virtual std::optional<ModuleFile> find_shadow(std::string_view name,
                                                              const std::string& target) const = 0;
  /// A file or folder of the project.
  [[nodiscard]] virtual ModuleFile find_target(const std::string& path) const = 0;
  /// The name under which a file is imported, such as `shop.billing`.
  [[nodiscard]] virtual std::string module_name(const std::string& path) const = 0;
  [[nodiscard]] virtual const ir::Compilation& compile(const ir::Snippet& snippet) const = 0;
  /// Hears of a package that a program imports and that is not installed.
  virtual void note_missing(std::string_view package) const = 0;
};

}  // namespace everypath
