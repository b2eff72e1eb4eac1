#pragma once

#include <filesystem>
#include <set>

/// The folders from which a test imports a file of the user's. All paths are absolute.
namespace everypath::report {

/// The nearest folder at or above this one that has no `__init__.py`.
std::filesystem::path import_root(std::filesystem::path folder);

/// What lies there can be imported as it is.
bool holds_installed_packages(const std::filesystem::path& root);

struct ImportRoots {
  std::filesystem::path own;               // the file's dotted name starts here
  std::set<std::filesystem::path> others;  // its code imports from these too
};

/// A folder without `__init__.py` may be a namespace package or may hold scripts. Only the imports
/// in it tell which, so this reads them.
ImportRoots import_roots_of(const std::filesystem::path& file);

}  // namespace everypath::report
