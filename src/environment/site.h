#pragma once

#include "environment/interpreter.h"
#include "environment/variables.h"

namespace everypath::environment {

/// Fills in the search path as the module `site` would, without running the code in .pth files.
void add_site(Interpreter& interpreter, const Variables& variable);

}  // namespace everypath::environment
