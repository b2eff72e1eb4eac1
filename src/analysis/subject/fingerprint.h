#pragma once

#include <string>

#include "analysis/subject/failure.h"

namespace everypath {

/// Names a failure by its module, its function, its kind and the text that fails, so that it stays
/// the same after edits elsewhere. Baselines store it, so it must never change.
std::string fingerprint_of(const Workspace& workspace, const Subject& subject,
                           const Failure& failure);

}  // namespace everypath
