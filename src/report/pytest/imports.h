#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace everypath::report {

/// The global names of a generated test file, and the imports that bind them.
class Imports {
 public:
  /// `folder` is where the test file will be. The files beside it import `neighbours`.
  Imports(const std::filesystem::path& folder, const std::vector<std::string>& neighbours);

  /// Imports `name` from a file of the user's, and returns what the tests call it.
  std::string from_file(const std::string& file, const std::string& name);
  /// The module of that file itself.
  std::string module_in(const std::string& file);
  /// The same for the standard library. An empty `name` is the module itself.
  std::string from_library(const std::string& module, const std::string& name,
                           const std::string& preferred = "");
  /// The name of a function that lists what an asynchronous generator yields.
  std::string collector();
  void use_pytest() { uses_pytest_ = true; }

  /// A global name that nothing else has: `preferred`, or that with a number.
  std::string claim(const std::string& preferred);
  [[nodiscard]] bool is_taken(const std::string& name) const { return taken_.contains(name); }

  /// The statements, grouped and sorted as isort would.
  [[nodiscard]] std::string text() const;

 private:
  using Aliases = std::map<std::string, std::string>;  // from a module's names to the file's

  struct UserModule {
    std::filesystem::path root;  // the folder that must be on `sys.path`
    std::string dotted_name;
    std::string loaded_as;  // the variable that holds it, if no `import` statement can reach it
    std::string held_as;    // the same, where only the module itself is wanted
    Aliases aliases;
  };

  UserModule& module_of(const std::filesystem::path& file);
  [[nodiscard]] std::string path_expression(const std::filesystem::path& path) const;
  [[nodiscard]] std::set<std::filesystem::path> missing_roots() const;
  [[nodiscard]] std::string library_imports(bool edits_path, bool loads_files) const;
  [[nodiscard]] std::string loaded_modules() const;

  std::filesystem::path folder_;
  std::set<std::filesystem::path> neighbours_;  // their outermost packages, without `.py`
  std::set<std::string> taken_;
  std::map<std::string, Aliases> library_;
  std::map<std::filesystem::path, UserModule> user_modules_;
  std::set<std::filesystem::path> other_roots_;  // that only the user's code imports from
  std::string collector_;
  bool uses_pytest_ = false;
};

}  // namespace everypath::report
