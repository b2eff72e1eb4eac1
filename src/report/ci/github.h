#pragma once

#include <string>

#include "report/context.h"
#include "result/batch.h"

namespace everypath::report {

/// The workflow commands by which GitHub Actions annotates the lines of a change.
std::string to_github(const result::CheckBatch& batch, const Context& context);

}  // namespace everypath::report
