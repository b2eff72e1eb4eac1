#pragma once

#include <vector>

#include "model/symbolic/shape.h"

namespace everypath {

/// Makes the first option of each union among new shapes one that leads to a small value, since a
/// witness takes it for each part that no path has read. A reference that has no small value cannot
/// be built, and its new target goes into `definitions`.
void make_well_founded(const std::vector<ShapeRef>& roots, std::vector<ShapeRef>& definitions);

}  // namespace everypath
