#pragma once

#include "analysis/subject/subject.h"
#include "explore/search.h"
#include "result/tree.h"

/// What a leaf means for its tree.
namespace everypath {

/// False for a leaf that is infeasible, or that a precondition or an assumption excludes.
bool is_path_of_an_input(const Session& session, const Subject& subject, const Leaf& leaf);

/// Records in `tree` how a leaf keeps it from being exhaustive or precise, and what it assumes.
void note_losses(const Subject& subject, const Leaf& leaf, result::Tree& tree);

}  // namespace everypath
