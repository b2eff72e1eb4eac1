#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "cli/status.h"

namespace everypath::cli {

/// Does what the words after the program's name ask for. Once `interrupt` is set, it prints what it
/// has and returns.
Status run_program(const std::vector<std::string>& words, const std::atomic<bool>& interrupt);

}  // namespace everypath::cli
