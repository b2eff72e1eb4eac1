#pragma once

#include "analysis/subject/failures/failure.h"

namespace everypath {

/// Gives the finding of a bug that was just replayed its standing, and the reason. That can take
/// some more runs.
void weigh(Session& session, const Subject& subject, Bug& bug);

/// Whether its confidence is low, as far as that shows without another run.
bool looks_doubtful(Session& session, const Subject& subject, const Bug& bug);

}  // namespace everypath
