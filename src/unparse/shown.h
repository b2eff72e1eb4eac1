#pragma once

#include <functional>
#include <string>

#include "model/step.h"
#include "model/value.h"

namespace everypath {

/// Gives the text for an object of a library that has private attributes, or an empty one.
using ForeignText = std::function<std::string(const Value&)>;

/// As `literal_of`, for a person to read. Two values that differ may have the same text.
std::string shown_value(Step& step, const Value& value, ForeignText text_of);

}  // namespace everypath
