#pragma once

#include <optional>
#include <vector>

#include "machine/machine.h"
#include "model/symbolic/symbolic_input.h"
#include "term/evaluation/model.h"

namespace everypath {

/// A small model of the path of `state`, in which each text that a parser has read backwards is
/// the one that it suggested. The path need not hold in it any more, so it is only fit for a
/// replay.
std::optional<Model> model_to_replay(Machine& machine, const State& state,
                                     std::vector<const SymbolicInput*> roots);

}  // namespace everypath
