#pragma once

#include <optional>

#include "solver/search/tree_cases.h"

namespace everypath {

/// For a fact that only compares unknowns with constants, as a long row of merged `if`s does: the
/// first few boxes in which it holds. Halving an unknown's range settles half of its comparisons,
/// so those on one unknown take n log n steps. Nothing for any other fact, or if it takes longer.
std::optional<Cases> cases_by_bisection(const Bool& fact, const Knowledge& knowledge,
                                        Budget& budget);

}  // namespace everypath
