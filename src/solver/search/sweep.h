#pragma once

#include <span>

#include "solver/answer.h"
#include "term/evaluation/interval.h"
#include "term/term.h"

namespace everypath {

/// Decides facts about one integer `unknown` within `bounds`, by walking outwards from zero. Each
/// step leaps over all the values at which a fact stays false, so a whole row of a table or a whole
/// side of a comparison costs one step. If the unknown matters only by its remainders, one period
/// is enough. After `steps` steps the answer is `kUnknown`.
Answer sweep(std::span<const Bool> facts, const Int& unknown, Interval bounds, int steps);

}  // namespace everypath
