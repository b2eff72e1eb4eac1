#pragma once

#include <string>

#include "analysis/subject/failures/failure.h"

namespace everypath {

/// The source at a place, without white space, which a formatter may change.
std::string text_at(const Workspace& workspace, const Location& where);

/// Names a failure by its module, its function, its kind and the text that fails, so that it stays
/// the same after edits elsewhere. Baselines store it, so it must never change.
std::string fingerprint_of(const Workspace& workspace, const Subject& subject,
                           const Failure& failure);

}  // namespace everypath
