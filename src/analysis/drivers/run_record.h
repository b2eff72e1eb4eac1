#pragma once

#include <cstdint>
#include <vector>

#include "analysis/subject/trial.h"
#include "result/check.h"

namespace everypath {

/// The statements of the project that a run executes, each with its variables. Of a long run it
/// gives the beginning and the end. Its work does not count, so it changes no search.
std::vector<result::RunStep> record_run(Session& session, const Subject& subject,
                                        const Trial& trial, std::uint64_t steps);

}  // namespace everypath
