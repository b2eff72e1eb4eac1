#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/drivers/concrete_run.h"
#include "analysis/subject/failure.h"
#include "analysis/tests/goals.h"

namespace everypath {

/// A run that could become a test.
struct Candidate {
  std::vector<std::string> inputs;
  Trial trial;
  ConcreteRun run;
  Feats feats;
  std::optional<Failure> mishap;  // its failure, or its deliberate exception
  std::string bug;
  bool is_path = false;  // the smallest input of one path of all inputs
};

/// Few candidates, with small inputs, that have every feat and mishap between them; the smallest
/// first. With `keeps_paths`, each path is among them.
std::vector<const Candidate*> select_tests(const std::vector<Candidate>& candidates,
                                           bool keeps_paths);

}  // namespace everypath
