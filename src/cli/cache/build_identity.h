#pragma once

#include <string>

namespace everypath::cli {

/// Differs between any two builds of this program, or of a library that it has loaded, such as Z3.
/// Empty where the system cannot tell.
std::string build_identity();

}  // namespace everypath::cli
