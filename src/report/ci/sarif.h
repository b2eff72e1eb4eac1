#pragma once

#include <string>

#include "report/context.h"
#include "result/batch.h"

namespace everypath::report {

/// A SARIF 2.1.0 log. Findings are its results; errors, warnings and functions without an answer
/// are notifications.
std::string to_sarif(const result::CheckBatch& batch, const Context& context);

}  // namespace everypath::report
