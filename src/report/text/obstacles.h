#pragma once

#include <vector>

#include "report/text/page.h"
#include "result/check.h"

namespace everypath::report {

/// The commonest reasons why functions got neither a bug nor a proof, and what to do about each.
void add_obstacles(Page& page, const std::vector<result::Check>& checks);

}  // namespace everypath::report
