#pragma once

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "environment/interpreter.h"
#include "environment/variables.h"

namespace everypath::environment {

struct Request {
  /// A version such as `3.12`, the path of an executable or of an environment, or a command on
  /// PATH. Empty to take the project's own.
  std::string python;
  std::filesystem::path project = ".";  // any file or folder in it
  std::string requires_python;          // a PEP 440 specifier, which `python` overrides
  Variables variable = process_variable;
};

struct Discovery {
  std::shared_ptr<const Interpreter> interpreter;  // null if none was asked for and none is there
  std::vector<std::string> warnings;               // about environments that were passed over
};

/// The interpreter that was asked for is missing or unfit. The message says where it was sought.
class NotFound : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Takes the first that fits of VIRTUAL_ENV, CONDA_PREFIX, the project's environment, PATH, and the
/// installations of pyenv and uv. Throws `NotFound`.
Discovery find_interpreter(const Request& request);

/// Whether `Request::python` is read as a version.
bool names_version(const std::string& python);

}  // namespace everypath::environment
