#include "report/pytest/import_roots.h"

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <sstream>
#include <string>
#include <system_error>

namespace everypath::report {
namespace {

namespace fs = std::filesystem;

bool has_entry(const fs::path& folder, const std::string& name) {
  std::error_code ignored;
  return fs::exists(folder / name, ignored);
}

bool has_module(const fs::path& folder, const std::string& name) {
  return has_entry(folder, name + ".py") || has_entry(folder, name);
}

/// The nearest folder at or above this one that marks a project or an environment; else empty.
fs::path project_around(fs::path folder) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (holds_installed_packages(folder) || has_entry(folder, "pyproject.toml") ||
        has_entry(folder, "setup.py"))
      return folder;
  }
  return {};
}

/// What some files import, as far as the first words of their lines tell.
struct ImportLines {
  void read_file(const fs::path& file) {
    std::ifstream text(file);
    for (std::string line; std::getline(text, line);) {
      if (line.find("import") == std::string::npos) continue;
      std::istringstream words(line);
      std::string keyword;
      std::string module;
      std::string next;
      words >> keyword >> module >> next;
      if (keyword != "import" && (keyword != "from" || next != "import")) continue;
      const std::size_t level = std::min(module.find_first_not_of('.'), module.size());
      if (level == 0 && !module.empty()) names.insert(module.substr(0, module.find_first_of(".,")));
      fs::path folder = file;
      for (std::size_t up = 0; up < level; ++up) {
        folder = folder.parent_path();
        needs_a_namespace = needs_a_namespace || !has_entry(folder, "__init__.py");
      }
    }
  }

  void read_folder(const fs::path& folder, bool is_deep) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      std::error_code ignored;
      const fs::path& path = entry->path();
      if (path.filename().native().starts_with('.')) continue;
      if (path.extension() == ".py" && entry->is_regular_file(ignored)) {
        read_file(path);
      } else if (is_deep && entry->is_directory(ignored) && !entry->is_symlink(ignored) &&
                 !has_entry(path, "pyvenv.cfg")) {
        read_folder(path, is_deep);
      }
    }
  }

  std::set<std::string> names;     // the first parts of absolute ones
  bool needs_a_namespace = false;  // a relative one goes through a folder without `__init__.py`
};

}  // namespace

fs::path import_root(fs::path folder) {
  while (folder.has_relative_path() && fs::exists(folder / "__init__.py")) {
    folder = folder.parent_path();
  }
  return folder;
}

bool holds_installed_packages(const fs::path& root) {
  return root.filename() == "site-packages" || root.filename() == "dist-packages";
}

ImportRoots import_roots_of(const fs::path& file) {
  const fs::path beside = import_root(file.parent_path());
  const fs::path project = project_around(beside);
  if (holds_installed_packages(project)) return {.own = project};

  // Where the dotted name starts if `beside` is a package too.
  fs::path outer = project.empty() ? import_root(beside.parent_path()) : project;
  const fs::path sources = project / "src";
  if (!project.empty() && std::ranges::mismatch(sources, beside).in1 == sources.end())
    outer = sources;
  const fs::path inside = file.lexically_relative(outer);
  const std::string top = inside.begin()->string();

  ImportLines lines;
  lines.read_file(file);
  // Outside a project, the folders around may be anything.
  lines.read_folder(project.empty() ? file.parent_path() : outer / top, !project.empty());
  const bool is_in_namespace =
      lines.needs_a_namespace || (lines.names.contains(top) && !has_module(beside, top));
  ImportRoots roots{.own = is_in_namespace ? outer : beside};
  for (const std::string& name : lines.names) {
    if (has_module(roots.own, name)) continue;
    if (has_module(beside, name)) {
      roots.others.insert(beside);
    } else if (!project.empty() && has_module(project, name)) {
      roots.others.insert(project);
    } else if (!project.empty() && has_module(sources, name)) {
      roots.others.insert(sources);
    }
  }
  return roots;
}

}  // namespace everypath::report
