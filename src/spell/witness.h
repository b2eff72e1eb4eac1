#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/origin.h"
#include "solver/path.h"
#include "solver/solver.h"
#include "term/model.h"

namespace everypath {

/// A model of `path` in which the values at `roots` are small: short sequences, numbers near zero,
/// printable text. The keys of each table differ in it. Nothing if the solver finds none.
std::optional<Model> small_model(Solver& solver, const Path& path,
                                 std::span<const Origin* const> roots);

/// Python source for the value at `origin` under `model`.
std::string literal_at(const Origin& origin, const Model& model, std::vector<Int> indices = {});

/// Whether all its numbers are within ±100, and no length is over 100.
bool is_modest(const Origin& root, const Model& model);

}  // namespace everypath
