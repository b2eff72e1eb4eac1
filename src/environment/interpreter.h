#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "support/python_version.h"

namespace everypath::environment {

/// The project's Python, as its files describe it. It is read, never run. All paths are absolute.
///
/// An import looks in `python_path`, `standard_library`, `extensions`, `site_path` and then
/// `redirects`, as CPython does.
struct Interpreter {
  std::filesystem::path executable;  // in a virtual environment, its own link
  PythonVersion version;
  std::filesystem::path prefix;       // `sys.prefix`
  std::filesystem::path base_prefix;  // differs from `prefix` in a virtual environment

  std::vector<std::filesystem::path> python_path;  // the folders of PYTHONPATH
  std::filesystem::path standard_library;
  std::filesystem::path extensions;  // the standard library's C extensions: lib-dynload
  /// Each site-packages folder that exists, followed by the folders that its .pth files add.
  std::vector<std::filesystem::path> site_path;
  /// Where the import hooks of editable installs send a dotted name: to a package's folder, or to a
  /// module's file without its `.py`.
  std::map<std::string, std::filesystem::path, std::less<>> redirects;
};

}  // namespace everypath::environment
