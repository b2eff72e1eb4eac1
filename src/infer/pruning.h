#pragma once

#include "infer/horn.h"
#include "solver/solver.h"

namespace everypath {

/// Cuts a solution that rules out all the goals down to a part that still does, and is inductive.
Solution prune(Solver& solver, const HornSystem& system, const Solution& solution);

}  // namespace everypath
