#pragma once

#include "analysis/selfcheck/recorded_tree.h"
#include "result/selfcheck.h"

namespace everypath {

/// Tests a tree against concrete runs, until the samples or the budget run out. `harness` is the
/// one that the tree grew from.
void audit_tree(Session& session, const Subject& subject, const Harness& harness,
                const RecordedTree& tree, result::Selfcheck& report);

}  // namespace everypath
