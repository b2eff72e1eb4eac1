#pragma once

#include <string>

#include "result/batch.h"
#include "result/tree.h"

namespace everypath::report {

/// What the explorer's page holds, as JSON; explorer/model/report.js reads it. Each source, tree
/// and set of failing runs is deflated on its own, so the page unpacks only what is opened.
std::string explorer_data(const result::CheckBatch& batch);
std::string explorer_data(const result::Tree& tree);

}  // namespace everypath::report
