#pragma once

#include "model/step.h"
#include "model/symbolic/shape.h"

namespace everypath {

/// Whether a value is of one of the types of a shape, as far as can be told without a fork. An
/// object need only be of the class, but a record must have its fields and no others.
bool conforms(Step& step, const Value& value, const Shape& shape);

}  // namespace everypath
