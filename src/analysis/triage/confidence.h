#pragma once

#include <string>

#include "analysis/triage/failing_call.h"

namespace everypath {

/// Why a maintainer might not mend a replayed failure; empty if they very likely would.
std::string doubt_about(const FailingCall& call);

}  // namespace everypath
