#pragma once

#include <optional>

#include "machine/machine.h"
#include "term/evaluation/model.h"

namespace everypath {

/// The state with its numbers and sequences replaced by their values under `model`. Its path says
/// that `input` holds, which settles what stays symbolic, such as a dict. Nothing if that forks.
std::optional<State> concretize(Machine& machine, State state, const Model& model,
                                const Bool& input);

}  // namespace everypath
