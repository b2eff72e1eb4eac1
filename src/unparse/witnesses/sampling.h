#pragma once

#include <cstdint>
#include <random>
#include <span>

#include "model/symbolic/symbolic_input.h"
#include "term/evaluation/model.h"

namespace everypath {

/// A model that gives random values to `roots`. Numbers and lengths grow with `size`; at 0 they
/// are all zero. The same state of `random` gives the same model on every platform.
Model random_model(std::span<const SymbolicInput* const> roots, std::mt19937_64& random,
                   unsigned size);

}  // namespace everypath
