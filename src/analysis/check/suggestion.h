#pragma once

#include <span>

#include "analysis/subject/failures/failure.h"

namespace everypath {

/// Gives each bug a precondition, where a simple one is quickly shown to admit some input and to
/// rule that failure out.
void suggest_preconditions(Session& session, const Subject& subject, std::span<Bug> bugs);

}  // namespace everypath
