#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "analysis/sources/workspace.h"

namespace everypath {

/// The Python files that belong with one, in a fixed order, up to a size that is quick to read.
///
/// To list them makes no observation, so whoever draws a conclusion from them must observe that.
struct ProjectFiles {
  std::vector<std::string> sources;
  std::vector<std::string> tests;
};

/// The outermost package around a file, or else the file.
std::filesystem::path unit_of(const Workspace& workspace, const std::filesystem::path& file);
/// The files of a unit, and the tests beside it.
ProjectFiles files_of(const Workspace& workspace, const std::filesystem::path& unit);
/// The modules in the folder of a file that lies in no package. Tests are not among them.
std::vector<std::string> modules_beside(const Workspace& workspace,
                                        const std::filesystem::path& file);

}  // namespace everypath
