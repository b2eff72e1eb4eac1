#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "solver/knowledge/knowledge.h"
#include "support/budget.h"

namespace everypath {

/// Looks for a model of `facts`, which are among those of `knowledge` and have no binder, by a
/// seeded random walk from `start`. Each step gives an unknown of a violated fact a value near a
/// constant of the facts or near the value of another unknown, and is kept unless it violates more
/// facts. Most conditions on floats fall to this at once, where Z3 would take seconds. It evaluates
/// about `work` nodes at most. A model assigns just what the facts read.
std::optional<Model> sample(std::span<const Bool> facts, const Model& start,
                            const Knowledge& knowledge, std::size_t work, Budget& budget);

}  // namespace everypath
