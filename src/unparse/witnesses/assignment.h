#pragma once

#include <optional>
#include <span>

#include "model/symbolic/symbolic_input.h"
#include "solver/path.h"
#include "solver/solver.h"
#include "term/evaluation/model.h"

/// From concrete inputs to models and conditions: the reverse of `literal_at`.
namespace everypath {

/// Makes `model` give the concrete `value` at `root`. False if the value has another type. The
/// arguments of a constructor are read off the attributes that have their names.
bool assign_input(Step& step, const SymbolicInput& root, const Value& value, Model& model);

/// The condition that the values at `roots` are those that `input` gives them.
Bool has_input(std::span<const SymbolicInput* const> roots, const Model& input);

/// A model of `path` that keeps as many parts of `input` as it can, and makes the others small.
/// Nothing if the solver finds none.
std::optional<Model> nearest_model(Solver& solver, const Path& path,
                                   std::span<const SymbolicInput* const> roots, const Model& input);

}  // namespace everypath
