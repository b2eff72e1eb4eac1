#include "cli/commands/illustrations.h"

#include <cstdint>
#include <utility>

#include "cli/commands/batch.h"

namespace everypath::cli {
namespace {

result::Tree explore_briefly(const Workspace& workspace, const Job& job, Options options) {
  constexpr std::uint32_t kRoundsShown = 3;
  constexpr std::uint32_t kForksShown = 12;
  options.unroll = options.unroll.value_or(kRoundsShown);
  options.max_forks = options.max_forks.value_or(kForksShown);
  return explore(workspace, job.function.target, options);
}

}  // namespace

std::vector<result::Tree> trees_for(const Invocation& invocation,
                                    const std::vector<result::Check>& checks) {
  std::vector<Job> jobs;
  for (const result::Check& checked : checks)
    jobs.push_back({.function = Function::of(checked.subject), .is_one_of_many = true});
  Pool<result::Tree> pool(invocation.project, explore_briefly, invocation.settings.jobs);
  std::vector<result::Tree> trees;
  for (auto& outcome : run_jobs(pool, jobs)) {
    if (outcome && !outcome->error) {
      trees.push_back(std::move(outcome->result));
    } else {
      trees.push_back(
          {.subject = checks[trees.size()].subject,
           .not_exhaustive = {outcome ? outcome->error->message : "cut by an interrupt"}});
    }
  }
  return trees;
}

}  // namespace everypath::cli
