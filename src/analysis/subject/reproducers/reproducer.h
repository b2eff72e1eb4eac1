#pragma once

#include "analysis/subject/trial.h"
#include "explore/search.h"
#include "result/check.h"

namespace everypath {

/// Gives a finding the script that makes its inputs, sets up the outside world and fails as the run
/// that ended in `leaf` did. Only Python has one.
void add_reproducer(Session& session, const Subject& subject, const Trial& trial, const Leaf& leaf,
                    result::Finding& finding);

}  // namespace everypath
