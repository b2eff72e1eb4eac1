#pragma once

#include "cli/commands/invocation.h"
#include "result/batch.h"

namespace everypath::cli {

/// Adds a tree to each verdict, and the sources that all of them refer to. A tree illustrates, so
/// it is kept small, and may be empty.
void illustrate(const Invocation& invocation, result::CheckBatch& batch);

}  // namespace everypath::cli
