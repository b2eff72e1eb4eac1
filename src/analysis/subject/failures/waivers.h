#pragma once

#include <optional>
#include <string>

#include "analysis/subject/failures/failure.h"

namespace everypath {

/// Whether a `# everypath: ignore` comment covers the way that a path fails.
bool is_waived(Session& session, const Subject& subject, const Failure& failure, const Leaf& leaf);

/// What a proof assumes when it passes over a failure that is waived.
std::string waiver_assumption(const Subject& subject, const Failure& failure);

}  // namespace everypath
