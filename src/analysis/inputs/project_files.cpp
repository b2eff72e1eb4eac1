#include "analysis/inputs/project_files.h"

#include <algorithm>
#include <system_error>

namespace everypath {
namespace {

/// Past this much source, more evidence is not worth the time to read it.
constexpr std::uintmax_t kMostIndexedBytes = 4 << 20;

bool is_test_file(const std::filesystem::path& file) {
  const std::string name = file.stem();
  return name.starts_with("test_") || name.ends_with("_test") || name == "tests" ||
         name == "conftest";
}

bool holds_installed_packages(const std::filesystem::path& folder) {
  return folder.filename().string().ends_with("-packages");
}

/// Appends the Python files in a folder, for as long as `room` lasts.
void add_modules(const Workspace& workspace, const std::filesystem::path& folder,
                 std::vector<std::string>& files, std::uintmax_t& room) {
  for (const std::string& name : workspace.finder().listing(folder)) {
    const std::uintmax_t size = name.ends_with(".py") ? workspace.size_of(folder / name) : 0;
    if (size == 0 || size > room) continue;
    room -= size;
    files.push_back(folder / name);
  }
}

/// The same with the folders below it.
void add_sources(const Workspace& workspace, const std::filesystem::path& folder,
                 std::vector<std::string>& files, std::uintmax_t& room) {
  add_modules(workspace, folder, files, room);
  for (const std::string& name : workspace.finder().listing(folder)) {
    if (!name.ends_with('/') || name.starts_with('.')) continue;
    const std::filesystem::path inner = folder / name.substr(0, name.size() - 1);
    std::error_code ignored;
    if (!std::filesystem::is_symlink(inner, ignored)) add_sources(workspace, inner, files, room);
  }
}

}  // namespace

std::filesystem::path unit_of(const Workspace& workspace, const std::filesystem::path& file) {
  std::filesystem::path unit = file;
  while (workspace.finder().has(unit.parent_path(), "__init__.py") &&
         unit.parent_path().has_filename())
    unit = unit.parent_path();
  return unit;
}

ProjectFiles files_of(const Workspace& workspace, const std::filesystem::path& unit) {
  ProjectFiles files;
  auto& [sources, tests] = files;
  std::uintmax_t room = kMostIndexedBytes;
  const bool is_package = workspace.finder().has(unit, "__init__.py");
  is_package ? add_sources(workspace, unit, sources, room) : sources.push_back(unit);
  const std::filesystem::path beside = unit.parent_path();
  const std::filesystem::path root = beside.filename() == "src" ? beside.parent_path() : beside;
  if (!holds_installed_packages(root)) {
    for (const char* folder : {"tests", "test"}) add_sources(workspace, root / folder, tests, room);
    const std::filesystem::path own = root / ("test_" + unit.stem().string() + ".py");
    if (workspace.finder().has(root, own.filename().native())) tests.push_back(own);
  }
  const auto inner = std::ranges::stable_partition(
      sources, [&](const std::string& path) { return !is_package || !is_test_file(path); });
  tests.insert(tests.end(), inner.begin(), inner.end());
  sources.erase(inner.begin(), inner.end());
  return files;
}

std::vector<std::string> modules_beside(const Workspace& workspace,
                                        const std::filesystem::path& file) {
  std::vector<std::string> modules;
  std::uintmax_t room = kMostIndexedBytes;
  if (!holds_installed_packages(file.parent_path()))
    add_modules(workspace, file.parent_path(), modules, room);
  std::erase_if(modules, is_test_file);
  return modules;
}

}  // namespace everypath
