#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/tests/candidate.h"

namespace everypath {

/// Some paths of the subject on all inputs.
struct KnownPaths {
  const Harness* harness = nullptr;
  std::vector<Path> conditions;
};

/// Makes tests that cover the code catch faults in it too. Their inputs become readable and
/// distinct, and a test is added for each mutant that they miss, if an input shows its fault.
/// The suite is sound at every moment, so a limit may interrupt this.
void strengthen(Session& session, const Subject& subject, CandidateMaker& maker,
                const KnownPaths& paths, std::vector<Candidate>& suite);

}  // namespace everypath
