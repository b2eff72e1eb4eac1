#pragma once

#include <string_view>

/// What cannot be read from an interpreter's files about its standard library.
namespace everypath {

/// Whether CPython writes it in C on a POSIX system, so that it may have no file at all.
bool is_standard_extension(std::string_view name);
/// Whether it only speeds up Python code that is there to fall back on.
bool is_standard_accelerator(std::string_view name);
/// Whether CPython has it before `sys.path` is searched, so that no file can hide it.
bool is_loaded_at_start(std::string_view name);
/// Whether it belongs to another system or another version, so that nobody can install it.
bool is_absent_standard_module(std::string_view name);

}  // namespace everypath
