#pragma once

#include <string_view>

namespace everypath::lowering {

/// Whether every module of CPython 3.11 can read `name` without binding it, modelled or not.
bool is_builtin_name(std::string_view name);

}  // namespace everypath::lowering
