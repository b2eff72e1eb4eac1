#pragma once

#include <cstddef>
#include <span>

#include "solver/answer.h"
#include "solver/knowledge.h"
#include "support/budget.h"

namespace everypath {

/// Decides `facts`, which are among those of `knowledge`, by trying values within the bounds of
/// their unknowns. That is exhaustive where the bounds are narrow, or where an unknown matters only
/// by its remainder. It evaluates about `work` nodes at most. A model assigns just those unknowns.
Answer enumerate(std::span<const Bool> facts, const Knowledge& knowledge, std::size_t work,
                 Budget& budget);

}  // namespace everypath
