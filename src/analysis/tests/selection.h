#pragma once

#include <vector>

#include "analysis/tests/candidate.h"

namespace everypath {

/// Few candidates, with small inputs, that have every feat and mishap between them; the smallest
/// first. With `keeps_paths`, each path is among them.
std::vector<Candidate> select_tests(std::vector<Candidate> candidates, bool keeps_paths);

}  // namespace everypath
