#pragma once

#include <vector>

#include "cli/workers/job.h"
#include "workers/limits.h"

/// The result of a job whose worker was lost.
namespace everypath::cli {

struct LostJob {
  const Job& job;
  const workers::Loss& loss;
  const std::vector<result::Finding>& bugs;  // that it had confirmed
};

void describe_loss(const LostJob& lost, result::Check& checked);
void describe_loss(const LostJob& lost, result::Tests& tests);
void describe_loss(const LostJob& lost, result::Tree& tree);
void describe_loss(const LostJob& lost, result::Run& run);
void describe_loss(const LostJob& lost, result::Diff& diff);
void describe_loss(const LostJob& lost, result::Selfcheck& selfcheck);

}  // namespace everypath::cli
