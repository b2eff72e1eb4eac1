#include "cli/commands/test_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string_view>
#include <system_error>
#include <vector>

#include "analysis/commands.h"
#include "cli/io/destination.h"
#include "cli/io/files.h"
#include "cli/project/ignore.h"
#include "cli/project/subproject.h"
#include "cli/project/walk.h"
#include "environment/files.h"
#include "report/printable.h"
#include "report/pytest/pytest.h"
#include "report/pytest/python_text.h"

namespace everypath::cli {
namespace {

/// `cart` for `shop/cart.py`, or `shop_cart` with one folder.
std::string short_name(const std::string& file, std::size_t folders) {
  std::filesystem::path path = absolute_path(file).replace_extension();
  if (path.filename() == "__init__") path = path.parent_path();
  std::string name = path.filename().string();
  for (; folders > 0; --folders) {
    path = path.parent_path();
    name.insert(0, path.filename().string() + "_");
  }
  return report::snake_case(name);
}

/// Stands after the docstring of a file in a folder, before the path of the module that it tests.
constexpr std::string_view kModuleComment = "# Module: ";

/// Empty if the file does not say.
std::string module_tested_by(const std::filesystem::path& file) {
  const std::string text = read_regular_file(file).value_or("");
  if (!text.starts_with(report::kPytestHeading)) return "";
  for (const std::string_view line : lines_of(text)) {
    if (line.starts_with(kModuleComment)) return std::string(line.substr(kModuleComment.size()));
  }
  return "";
}

std::string with_module_comment(std::string text, const std::string& module) {
  constexpr std::string_view kEndOfDocstring = "\n\"\"\"\n";
  text.insert(text.find(kEndOfDocstring) + kEndOfDocstring.size(),
              fmt::format("\n{}{}\n", kModuleComment, module));
  return text;
}

/// Outside packages, pytest refuses two files of one name. These lie elsewhere in the project.
std::set<std::string> test_names_around(const std::filesystem::path& folder) {
  std::set<std::string> names;
  std::filesystem::path top = repository_of(folder);
  if (top.empty()) {
    top = Subproject::root_of(folder.string());
    if (top.empty() || !environment::is_file(top / "pyproject.toml")) return names;
  }
  if (environment::is_file(folder / "__init__.py")) return names;
  const FolderContents contents = walk_folder(top, {});
  for (const std::string& file : contents.files) {
    const std::filesystem::path path = file;
    if (path.filename().native().starts_with("test_") && path.parent_path() != folder &&
        !environment::is_file(path.parent_path() / "__init__.py"))
      names.insert(path.filename().string());
  }
  return names;
}

/// Gives each module a file of its own, which stays its own in later runs.
class TestFileNames {
 public:
  explicit TestFileNames(const std::string& folder)
      : folder_(identity_of(folder)), taken_(test_names_around(folder_)) {
    for (const std::string& name : environment::names_in(folder_)) {
      if (!name.starts_with("test_") || !name.ends_with(".py")) continue;
      const std::string module = module_tested_by(folder_ / name);
      if (module.empty() || !environment::is_file(folder_ / module)) continue;
      taken_.insert(name);
      earlier_.emplace(module, name);
    }
  }

  [[nodiscard]] std::string path_to(const std::string& file) const {
    const std::filesystem::path real = identity_of(file);
    return report::printable(real.lexically_relative(folder_).generic_string());
  }

  /// Has as many of its folders as it takes to tell it from the other modules.
  std::string claim(const std::string& file, const std::vector<std::string>& all) {
    constexpr std::size_t kMostFolders = 4;
    if (const auto found = earlier_.find(path_to(file)); found != earlier_.end())
      return found->second;
    for (std::size_t folders = 0; folders <= kMostFolders; ++folders) {
      const std::string stem = short_name(file, folders);
      const auto stem_of = [&](const std::string& other) { return short_name(other, folders); };
      std::string name = fmt::format("test_{}.py", stem);
      if (std::ranges::count(all, stem, stem_of) == 1 && taken_.insert(name).second) return name;
    }
    for (unsigned number = 1;; ++number) {
      std::string name = fmt::format("test_{}_{}.py", short_name(file, 0), number);
      if (taken_.insert(name).second) return name;
    }
  }

 private:
  std::filesystem::path folder_;
  std::set<std::string> taken_;
  std::map<std::string, std::string> earlier_;  // by `path_to` the module
};

}  // namespace

bool writes_test_folder(const Settings& settings) {
  std::error_code ignored;
  return settings.command == Command::kTests &&
         (settings.format.empty() || settings.format == "pytest") &&
         (settings.output.ends_with('/') ||
          std::filesystem::is_directory(settings.output, ignored));
}

void protect_foreign_tests(const std::string& path) {
  const std::string text = read_regular_file(path).value_or("");
  if (text.empty() || text.starts_with(report::kPytestHeading)) return;
  throw UsageError(
      fmt::format("-o would replace {}, which everypath did not write; name another place", path));
}

void write_test_folder(const std::string& folder, const result::TestsBatch& batch) {
  std::map<std::string, result::TestsBatch> modules;
  std::vector<std::string> files;
  for (const result::Tests& tests : batch.results) {
    if (!report::is_importable(tests.subject) || tests.cases.empty()) continue;
    if (!modules.contains(tests.subject.file)) files.push_back(tests.subject.file);
    modules[tests.subject.file].results.push_back(tests);
  }
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw UsageError(fmt::format("cannot make {}: {}", folder, error.message()));
  TestFileNames names(folder);
  std::vector<Destination> destinations;
  for (const std::string& file : files) {
    const std::string path = (std::filesystem::path(folder) / names.claim(file, files)).string();
    destinations.emplace_back(path);
    protect_foreign_tests(path);
  }
  for (std::size_t at = 0; at < files.size(); ++at) {
    const std::string text =
        report::to_pytest_among(modules.at(files[at]), destinations[at].context(), files);
    destinations[at].write(with_module_comment(text, names.path_to(files[at])));
  }
}

}  // namespace everypath::cli
