#pragma once

#include <vector>

#include "analysis/commands.h"
#include "analysis/session.h"
#include "proof/prover.h"

/// Inferred invariants and summaries, for a tree that abstracts what has no written ones.
namespace everypath {

/// Those with which `check` proves the target, if `--loops invariant` or `--calls contract` has a
/// use for them. It takes up to half of the time in `options`, and leaves the rest there.
std::vector<result::Invariant> infer_for_tree(const Workspace& workspace, const Target& target,
                                              Options& options);

/// Lowers them, and adds each to its loop or function.
void add_inferred(Session& session, const std::vector<result::Invariant>& inferred,
                  Abstractions& abstractions);

}  // namespace everypath
