#include "environment/managers.h"

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>

#include "environment/files.h"
#include "environment/version.h"

namespace everypath::environment {
namespace {

/// Of `3.12.1` and of `cpython-3.12.1-linux-x86_64-gnu`. Any other name sorts as the oldest.
PythonVersion version_of_folder(const fs::path& folder) {
  constexpr std::string_view kImplementation = "cpython-";
  std::string name = folder.filename();
  if (name.starts_with(kImplementation)) name.erase(0, kImplementation.size());
  return parse_version(name).value_or(PythonVersion{0, 0, 0});
}

std::string pyenv_selection(const fs::path& root, const fs::path& project,
                            const Variables& variable) {
  if (std::string chosen = variable("PYENV_VERSION"); !chosen.empty()) return chosen;
  for (fs::path folder = project; folder.has_relative_path(); folder = folder.parent_path()) {
    if (std::string chosen = text_of(folder / ".python-version"); !chosen.empty()) return chosen;
  }
  return text_of(root / "version");
}

}  // namespace

fs::path pyenv_versions(const Variables& variable) {
  const fs::path root = variable("PYENV_ROOT");
  return (root.empty() ? fs::path(variable("HOME")) / ".pyenv" : root) / "versions";
}

fs::path uv_versions(const Variables& variable) {
  if (fs::path folder = variable("UV_PYTHON_INSTALL_DIR"); !folder.empty()) return folder;
  const fs::path data = variable("XDG_DATA_HOME");
  return (data.empty() ? fs::path(variable("HOME")) / ".local/share" : data) / "uv/python";
}

std::vector<fs::path> installations_in(const fs::path& versions) {
  std::vector<fs::path> folders;
  for (const std::string& name : names_in(versions)) folders.push_back(versions / name);
  std::ranges::stable_sort(folders, std::greater(), version_of_folder);
  return folders;
}

std::vector<fs::path> behind_shims(const fs::path& folder, const fs::path& project,
                                   const Variables& variable) {
  const fs::path root = folder.parent_path();
  if (folder.filename() != "shims" || !is_folder(root / "versions")) return {};
  std::vector<fs::path> chosen;
  const std::string selection = pyenv_selection(root, project, variable);
  for (const std::string_view name : fields_of(selection, ":\n")) {
    if (name.find('/') != std::string_view::npos) continue;
    if (is_folder(root / "versions" / name)) {
      chosen.push_back(root / "versions" / name);
      continue;
    }
    for (const fs::path& each : installations_in(root / "versions")) {  // `3.12` is the newest such
      if (each.filename().string().starts_with(std::string(name) + ".")) chosen.push_back(each);
    }
  }
  return chosen;
}

}  // namespace everypath::environment
