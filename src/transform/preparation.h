#pragma once

#include "transform/transform.h"

/// What the options add to a module before its first step.
namespace everypath::transform {

/// Writes the types of `Options::inputs` and `Options::free_inputs` into the program.
void declare_inputs(const Options& options, Result& result);

/// Gives each loop without an invariant the one that the options infer, with a note.
void add_inferred_invariants(const Options& options, Result& result);

}  // namespace everypath::transform
