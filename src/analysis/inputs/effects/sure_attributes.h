#pragma once

#include <set>
#include <string_view>

#include "machine/machine.h"

namespace everypath {

/// The attributes that the `__init__` of a class gives its object on every way to its end.
std::set<std::string_view> attributes_always_assigned(Machine& machine, const Value& type);

}  // namespace everypath
