#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ir/code.h"

namespace everypath {

/// A module or package of the user's.
struct ModuleFile {
  std::string key;                   // the same however the module is named
  const ir::Module* code = nullptr;  // null for a folder without `__init__.py`, or after an error
  std::string error;                 // why it cannot be read
};

/// Finds the code of modules. What it returns outlives the machine.
class Loader {
 public:
  virtual ~Loader() = default;

  [[nodiscard]] virtual PythonVersion python_version() const = 0;
  /// By its dotted path under src/prelude/python; null if there is none.
  [[nodiscard]] virtual const ir::Module* find_prelude(std::string_view name) const = 0;
  /// What `name`, absolute or with leading dots, means in `importer`.
  [[nodiscard]] virtual std::optional<ModuleFile> find_module(const ir::Module& importer,
                                                              std::string_view name) const = 0;
  /// The module `name` in the package with the key `package`.
  [[nodiscard]] virtual std::optional<ModuleFile> find_submodule(std::string_view package,
                                                                 std::string_view name) const = 0;
};

}  // namespace everypath
