#pragma once

#include <vector>

#include "solver/path.h"
#include "solver/solver.h"
#include "term/term.h"

namespace everypath::unparse {

/// Puts the tightest bounds of each quantity where it is first compared. They need the same guards
/// as that comparison, and guard all that it does.
std::vector<Bool> merge_bounds(const std::vector<Bool>& conjuncts);

/// The conjuncts of `facts` that are worth showing to someone who knows `given`, in their order.
/// Together they say the same. Axioms are left out.
std::vector<Bool> essential_conjuncts(Solver& solver, const Path& given,
                                      const std::vector<Fact>& facts);

}  // namespace everypath::unparse
