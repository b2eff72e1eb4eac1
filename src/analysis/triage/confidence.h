#pragma once

#include <string>

#include "analysis/subject/failure.h"

namespace everypath {

/// Why a maintainer might not mend a replayed failure; empty if they very likely would.
std::string doubt_about(const Subject& subject, const Failure& failure,
                        const result::Finding& finding);

}  // namespace everypath
