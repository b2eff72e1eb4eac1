#pragma once

#include <string>

#include "machine/frame.h"

namespace everypath {

/// Adds to a reason the calls by which libraries came from the project's last line to `top`.
std::string with_call_chain(std::string reason, const Frame* top);
/// Enough of its path to know a file by.
std::string short_path(const ir::Module& module);

}  // namespace everypath
