#include "analysis/sources/module_finder.h"

#include <dirent.h>
#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "environment/files.h"
#include "environment/observations.h"

namespace everypath {
namespace {

namespace fs = std::filesystem;

bool lies_in(const fs::path& file, const fs::path& folder) {
  return std::ranges::mismatch(folder, file).in1 == folder.end();
}

bool is_site_folder(const fs::path& name) {
  return name == "site-packages" || name == "dist-packages";
}

}  // namespace

ModuleFinder::ModuleFinder(std::shared_ptr<const environment::Interpreter> interpreter,
                           const std::vector<fs::path>& supplied)
    : interpreter_(std::move(interpreter)) {
  for (const fs::path& file : supplied) {
    supplied_[file.parent_path()].insert(file.filename());
    for (fs::path folder = file.parent_path(); folder.has_filename(); folder = folder.parent_path())
      supplied_[folder.parent_path()].insert(folder.filename().string() + "/");
  }
}

const ModuleFinder::Listing& ModuleFinder::listing(const fs::path& folder) const {
  const auto [found, is_new] = listings_.try_emplace(folder.string());
  Listing& names = found->second;
  if (!is_new) return names;
  if (const auto given = supplied_.find(folder); given != supplied_.end()) names = given->second;
  // A `directory_iterator` would build a path for each entry, which takes five times as long.
  DIR* stream = opendir(folder.c_str());
  while (const dirent* entry = stream ? readdir(stream) : nullptr) {
    const std::string name = entry->d_name;
    if (name == "." || name == "..") continue;
    std::error_code ignored;
    const fs::file_type type = entry->d_type == DT_REG ? fs::file_type::regular
                               : entry->d_type == DT_DIR
                                   ? fs::file_type::directory
                                   : fs::status(folder / name, ignored).type();
    if (type == fs::file_type::regular) names.insert(name);
    if (type == fs::file_type::directory) names.insert(name + "/");
  }
  if (stream) closedir(stream);
  return names;
}

bool ModuleFinder::has(const fs::path& folder, std::string_view entry) const {
  const auto given = supplied_.find(folder);
  return (given != supplied_.end() && given->second.contains(entry)) ||
         environment::is_file(folder / entry);
}

std::optional<ModulePlace> ModuleFinder::find_in(const fs::path& folder,
                                                 std::string_view name) const {
  std::optional<ModulePlace> place = find_in_listing(folder, name);
  // The whole listing would make a result depend on every file beside it.
  environment::observe({environment::Observation::Kind::kModule, folder, std::string(name),
                        place ? place->path.string() : ""});
  return place;
}

std::optional<ModulePlace> ModuleFinder::find_in_listing(const fs::path& folder,
                                                         std::string_view name) const {
  const Listing& names = listing(folder);
  const bool is_folder = names.contains(fmt::format("{}/", name));
  if (is_folder && has(folder / name, "__init__.py")) return place_of(folder / name);
  // An extension that was compiled from the source beside it does what that does.
  const std::string source = fmt::format("{}.py", name);
  if (names.contains(source)) return ModulePlace{.path = folder / source};
  const std::string stem = fmt::format("{}.", name);
  for (auto it = names.lower_bound(stem); it != names.end() && it->starts_with(stem); ++it) {
    if (it->ends_with(".so") || it->ends_with(".pyd") || it->ends_with(".pyx") ||
        it->ends_with(".pyc"))
      return ModulePlace{ModulePlace::Form::kExtension, folder / *it};
  }
  return is_folder ? std::optional(place_of(folder / name)) : std::nullopt;
}

std::optional<ModulePlace> ModuleFinder::find(std::string_view name,
                                              std::span<const std::string> folders) const {
  const std::string_view last = name.substr(name.find_last_of('.') + 1);
  std::optional<ModulePlace> portions;
  for (const std::string& folder : folders) {
    std::error_code ignored;
    const fs::path absolute = std::filesystem::absolute(folder.empty() ? "." : folder, ignored);
    std::optional<ModulePlace> found = find_in(absolute.lexically_normal(), last);
    if (!found) continue;
    if (found->form != ModulePlace::Form::kNamespace) return found;
    if (portions) {
      portions->package_folders.push_back(found->path);
    } else {
      portions = std::move(found);
    }
  }
  if (portions || !interpreter_) return portions;
  const auto redirect = interpreter_->redirects.find(name);
  if (redirect == interpreter_->redirects.end()) return std::nullopt;
  return find_in(redirect->second.parent_path(), redirect->second.filename().string());
}

std::optional<ModulePlace> ModuleFinder::find_standard(std::string_view name) const {
  if (!interpreter_) return std::nullopt;
  std::optional<ModulePlace> found = find_in(interpreter_->standard_library, name);
  // These are there, and yet a project's own are the ones that its programs mean.
  if (name == "test" || name == "sitecustomize") return std::nullopt;
  if (found && found->form != ModulePlace::Form::kNamespace) return found;
  return find_in(interpreter_->extensions, name);
}

ModulePlace ModuleFinder::place_of(const fs::path& path) const {
  if (path.filename() == "__init__.py")
    return {.path = path, .package_folders = {path.parent_path()}};
  if (has(path.parent_path(), path.filename().string())) return {.path = path};
  if (has(path, "__init__.py")) return place_of(path / "__init__.py");
  return {ModulePlace::Form::kNamespace, path, {path}};
}

fs::path ModuleFinder::import_root(const fs::path& file) const {
  // In an environment, a folder without `__init__.py` is a namespace package.
  for (fs::path folder = file.parent_path(); folder.has_filename(); folder = folder.parent_path()) {
    if (is_site_folder(folder.filename())) return folder;
  }
  fs::path folder = file.parent_path();
  while (has(folder, "__init__.py") && folder.has_filename()) folder = folder.parent_path();
  return folder;
}

bool ModuleFinder::holds_libraries(const fs::path& folder) const {
  return std::ranges::any_of(folder, is_site_folder) ||
         (interpreter_ && lies_in(folder, interpreter_->standard_library));
}

std::vector<std::string> ModuleFinder::roots(const fs::path& target) const {
  const fs::path beside = import_root(target);
  std::vector<std::string> found{beside};
  if (holds_libraries(beside)) return found;
  const bool is_supplied = environment::type_of(target) == fs::file_type::not_found;
  for (fs::path folder = beside; folder.has_filename(); folder = folder.parent_path()) {
    // A supplied file must not be mixed with those on disk.
    if (is_supplied && environment::is_folder(folder)) break;
    if (!has(folder, "pyproject.toml") && !has(folder, "setup.py")) continue;
    for (const fs::path& root : {folder, folder / "src"}) {
      if (root != beside) found.push_back(root);
    }
    break;
  }
  return found;
}

std::vector<std::string> ModuleFinder::search_path(const fs::path& target) const {
  std::vector<std::string> folders = roots(target);
  if (!interpreter_) return folders;
  folders.insert(folders.end(), interpreter_->python_path.begin(), interpreter_->python_path.end());
  folders.push_back(interpreter_->standard_library);
  folders.push_back(interpreter_->extensions);
  folders.insert(folders.end(), interpreter_->site_path.begin(), interpreter_->site_path.end());
  return folders;
}

std::string ModuleFinder::module_name(const fs::path& file) const {
  fs::path inside = file.lexically_relative(import_root(file)).replace_extension();
  if (inside.filename() == "__init__") inside = inside.parent_path();
  std::string name = inside.generic_string();
  std::ranges::replace(name, '.', '_');
  std::ranges::replace(name, '/', '.');
  return name == "__main__" ? std::string(kImportedMain) : name;
}

Provenance ModuleFinder::provenance(const fs::path& file, const fs::path& target) const {
  const fs::path beside = import_root(target);
  if (lies_in(file, beside / *target.lexically_relative(beside).begin()))
    return Provenance::kProject;
  if (holds_libraries(file.parent_path())) return Provenance::kLibrary;
  const auto holds_file = [&](const std::string& root) { return lies_in(file, root); };
  return std::ranges::any_of(roots(target), holds_file) ? Provenance::kProject
                                                        : Provenance::kLibrary;
}

}  // namespace everypath
