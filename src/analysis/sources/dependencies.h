#pragma once

#include "analysis/commands.h"
#include "environment/observations.h"

/// What a process needs in order to let others analyse for it, now or in an earlier run.
namespace everypath {

/// Runs the import that an analysis of the target begins with, so that forked processes share it.
void import_ahead(const Workspace& workspace, const Target& target, const Options& options);

/// Whether the question would get the same answer now. A bundle is no question; its parts are.
bool still_holds(const Workspace& workspace, const environment::Observation& observation);

}  // namespace everypath
