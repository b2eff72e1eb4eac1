#pragma once

#include <string>
#include <string_view>

#include "support/python_version.h"

/// What CPython's `repr` gives for constants, in UTF-8.
namespace everypath {

/// The oldest version escapes the most, so every version reads that.
std::string repr_of_text(std::u32string_view text, PythonVersion python = kOldestPython);
std::string repr_of_bytes(std::string_view bytes);
std::string repr_of_double(double number);

}  // namespace everypath
