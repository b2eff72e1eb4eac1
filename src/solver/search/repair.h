#pragma once

#include <vector>

#include "solver/knowledge/knowledge.h"

namespace everypath {

/// Guesses at how to mend a model that violates `conjunct`. Each is an equation that gives one
/// application a new value, within its bounds, at which the conjunct holds if nothing else changes.
std::vector<Bool> repairs_for(const Bool& conjunct, const Model& model, Knowledge& knowledge);

}  // namespace everypath
