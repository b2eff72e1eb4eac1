#pragma once

#include <cstddef>
#include <span>

#include "solver/answer.h"
#include "solver/knowledge/knowledge.h"
#include "support/budget.h"

namespace everypath {

/// Decides `facts`, which are among those of `knowledge`, by trying every value within the bounds
/// of their unknowns, if that means evaluating at most `work` nodes. A model assigns just those.
Answer enumerate(std::span<const Bool> facts, const Knowledge& knowledge, std::size_t work,
                 Budget& budget);

}  // namespace everypath
