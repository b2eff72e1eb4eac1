#pragma once

#include <vector>

#include "cli/commands/invocation.h"
#include "result/check.h"
#include "result/tree.h"

namespace everypath::cli {

/// A tree to go with each verdict. It illustrates, so it is kept small, and may be empty.
std::vector<result::Tree> trees_for(const Invocation& invocation,
                                    const std::vector<result::Check>& checks);

}  // namespace everypath::cli
