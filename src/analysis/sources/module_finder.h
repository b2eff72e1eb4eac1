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

#include "environment/interpreter.h"
#include "support/provenance.h"

namespace everypath {

/// The name of a `__main__.py` outside any package, when it is imported and not run as the script.
/// `multiprocessing` uses the same.
inline constexpr std::string_view kImportedMain = "__mp_main__";

/// Where a module lies.
struct ModulePlace {
  enum class Form : std::uint8_t { kSource, kNamespace, kExtension };

  Form form = Form::kSource;
  std::filesystem::path path;
  std::vector<std::string> package_folders;  // empty unless it is a package
};

/// Searches folders as CPython's path finder does, and tells the project from its libraries.
/// All paths are absolute.
class ModuleFinder {
 public:
  /// `interpreter` may be null. `supplied` are files that need not exist.
  ModuleFinder(std::shared_ptr<const environment::Interpreter> interpreter,
               const std::vector<std::filesystem::path>& supplied);

  /// The project's roots, then the interpreter's folders.
  [[nodiscard]] std::vector<std::string> search_path(const std::filesystem::path& target) const;
  /// Beside the target's outermost package, then the project's folder and its `src`.
  [[nodiscard]] std::vector<std::string> roots(const std::filesystem::path& target) const;
  /// The name under which a file is imported, such as `shop.billing`.
  [[nodiscard]] std::string module_name(const std::filesystem::path& file) const;
  [[nodiscard]] Provenance provenance(const std::filesystem::path& file,
                                      const std::filesystem::path& target) const;
  /// Whether it lies in an environment.
  [[nodiscard]] bool holds_libraries(const std::filesystem::path& folder) const;

  /// The module with that dotted name, whose last part is sought in `folders`.
  [[nodiscard]] std::optional<ModulePlace> find(std::string_view name,
                                                std::span<const std::string> folders) const;
  /// The same in one folder, for a name without dots.
  [[nodiscard]] std::optional<ModulePlace> find_in(const std::filesystem::path& folder,
                                                   std::string_view name) const;
  /// A top-level module of the standard library.
  [[nodiscard]] std::optional<ModulePlace> find_standard(std::string_view name) const;
  /// Of a file, or of a folder as a package.
  [[nodiscard]] ModulePlace place_of(const std::filesystem::path& path) const;

  using Listing = std::set<std::string, std::less<>>;  // a folder's name ends in a slash
  /// Unlike the rest, it makes no observation.
  [[nodiscard]] const Listing& listing(const std::filesystem::path& folder) const;
  /// Whether that is a file.
  [[nodiscard]] bool has(const std::filesystem::path& folder, std::string_view entry) const;

 private:
  [[nodiscard]] std::optional<ModulePlace> find_in_listing(const std::filesystem::path& folder,
                                                           std::string_view name) const;
  [[nodiscard]] std::filesystem::path import_root(const std::filesystem::path& file) const;

  std::shared_ptr<const environment::Interpreter> interpreter_;
  std::map<std::filesystem::path, Listing> supplied_;
  mutable std::map<std::string, Listing> listings_;
};

}  // namespace everypath
