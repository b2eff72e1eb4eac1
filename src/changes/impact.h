#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/python_version.h"

namespace everypath::changes {

/// A file of the project, by its absolute path.
struct File {
  std::string path;
  std::string now;                      // empty where it has been deleted
  std::optional<std::string> before{};  // absent where it has not changed; empty where it is new
};

/// Why a function may behave differently.
struct Touch {
  std::string cause;  // what was edited, unless that was the function itself
  bool reaches_defaults = false;
};

struct TouchedFile {
  std::map<std::uint32_t, Touch> functions;  // by the line of the `def`
  bool is_whole = false;                     // it has changed, and nothing more can be told
};

/// The files with code that a change can have touched: what was edited, whatever names that, and
/// whatever reads what it assigns. `data_files` are the other files that have changed.
std::map<std::string, TouchedFile> impact_of(const std::vector<File>& sources,
                                             const std::vector<std::string>& data_files,
                                             PythonVersion python);

}  // namespace everypath::changes
