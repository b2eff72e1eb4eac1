#pragma once

#include <span>

#include "analysis/commands.h"
#include "result/check.h"

/// What is done to the results of `check`, so that each finding is worth reading.
namespace everypath {

/// The result of one function, among those of a run.
struct Triaged {
  result::Check* check = nullptr;
  const Workspace* workspace = nullptr;
  bool heeds_callers = true;  // else it is judged on all inputs, even if it is private
};

/// A private function that the project calls loses its findings, which its callers report if they
/// can cause them. It is proved if they all are.
void judge_by_callers(std::span<const Triaged> results);

/// Takes out the findings of low confidence. Without any left, the verdict is `unknown`.
void keep_confident_findings(result::Check& check);

}  // namespace everypath
