#pragma once

#include <string_view>

#include "model/step.h"

/// A project's import may depend on chance or on the environment, and then leaves unknown values. A
/// *usual* import takes one outcome instead, as that of a library does: some order for a set, some
/// hash, an empty world. Bugs can be found from it, but nothing can be proved.
namespace everypath {

/// For the imports that follow on this path.
void make_imports_usual(Step& step);
bool are_imports_usual(Step& step);
/// Whether a usual import would get past the obstacle that this message tells of.
bool is_spared_by_usual_import(std::string_view obstacle);

}  // namespace everypath
