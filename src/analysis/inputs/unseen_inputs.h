#pragma once

#include <optional>

#include "analysis/session.h"
#include "analysis/subject/subject.h"

namespace everypath {

/// The subject with an unknown value in the place of each input that holds objects, and of each
/// attribute of its own object. A run that gets through has looked at none of them, and so stands
/// for all that constructors and histories can make. Nothing if that would spare no work.
std::optional<Subject> with_unseen_inputs(Session& session, const Subject& subject);

}  // namespace everypath
