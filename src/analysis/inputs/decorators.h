#pragma once

#include "analysis/inputs/annotations.h"

namespace everypath {

/// Makes the written `function` the subject's callee where its decorators do not take its
/// parameters: they supply some themselves, or keep its body for later. It works inside a run.
void look_past_decorators(Session& session, Subject& subject, const Value& function,
                          Circumstances circumstances);

}  // namespace everypath
