#pragma once

#include <optional>

#include "analysis/subject/failures/failure.h"

/// The state that breaks a proof, which no run need reach.
namespace everypath {

/// Small values for the inputs, and for all that was abstracted on the way to `state`.
std::optional<Model> counter_model(Session& session, const Harness& harness, const State& state);

/// The finding for an obligation that fails under `model`, behind the given abstraction.
result::Finding explain(Session& session, const Subject& subject, const Failure& failure,
                        const Leaf& leaf, const Model& model, const Note& abstraction);

}  // namespace everypath
