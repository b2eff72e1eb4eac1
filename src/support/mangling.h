#pragma once

#include <string>
#include <string_view>

namespace everypath {

/// `name` as it reads inside the class `owner`, which is empty outside any class.
std::string mangled(std::string_view owner, std::string_view name);

}  // namespace everypath
