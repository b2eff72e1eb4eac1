#pragma once

#include "model/step.h"
#include "model/symbolic/symbolic_type.h"

namespace everypath {

/// Whether a value is of one of the classes that a type admits, as far as can be told without a
/// fork. An object need only be of the class, but a record must have its fields and no others.
bool conforms(Step& step, const Value& value, const SymbolicType& type);

}  // namespace everypath
