#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace everypath {

struct ProcessResult {
  bool succeeded = false;
  std::string output;
  std::string errors;
};

/// Runs a program from `PATH`, without a shell, and waits for it. Returns nothing if there is no
/// such program, and throws `std::system_error` if it cannot be run.
std::optional<ProcessResult> run_process(std::vector<std::string> command,
                                         std::string_view input = {});

}  // namespace everypath
