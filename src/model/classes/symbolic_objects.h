#pragma once

#include <vector>

#include "model/shape.h"
#include "model/step.h"
#include "model/value.h"

namespace everypath {

/// The value of a kRecord with these parts. For a kBuilt, whose constructor is Python code, it is a
/// `Recipe`, which `runtime.inputs.build` carries out.
Value make_symbolic_object(Step& step, const Shape& shape, std::vector<Value> parts);

}  // namespace everypath
