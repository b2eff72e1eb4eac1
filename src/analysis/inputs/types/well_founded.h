#pragma once

#include <vector>

#include "model/symbolic/symbolic_type.h"

namespace everypath {

/// Makes the first option of each union among new types one that leads to a small value, since a
/// witness takes it for each part that no path has read. A reference that has no small value cannot
/// be built, and its new target goes into `definitions`.
void make_well_founded(const std::vector<SymbolicTypeRef>& roots,
                       std::vector<SymbolicTypeRef>& definitions);

}  // namespace everypath
