#include "cli/commands/illustrations.h"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "cli/commands/batch.h"

namespace everypath::cli {
namespace {

result::Tree explore_briefly(const Workspace& workspace, const Job& job, Options options) {
  constexpr std::uint32_t kRoundsShown = 3;
  constexpr std::uint32_t kForksShown = 12;
  constexpr std::uint32_t kNodesShown = 200;
  constexpr double kShareOfTheTime = 0.25;
  options.unroll = options.unroll.value_or(kRoundsShown);
  options.max_forks = options.max_forks.value_or(kForksShown);
  options.max_nodes = options.max_nodes.value_or(kNodesShown);
  if (options.timeout) *options.timeout *= kShareOfTheTime;
  if (options.mode != Options::Mode::kConcolic) options.order = Options::Order::kCoverage;
  result::Tree tree = explore(workspace, job.function.target, options);
  tree.search.clear();
  for (result::Source& source : tree.sources) source.text.clear();  // the report has each once
  return tree;
}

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

std::set<std::string> files_in(const result::CheckBatch& batch) {
  std::set<std::string> files;
  for (const result::Check& checked : batch.results) {
    files.insert(checked.subject.file);
    for (const result::Finding& finding : checked.findings) {
      files.insert(finding.place.file);
      for (const result::RunStep& step : finding.steps) files.insert(step.file);
    }
  }
  for (const result::Tree& tree : batch.trees) {
    for (const result::Source& source : tree.sources) files.insert(source.file);
  }
  return files;
}

}  // namespace

void illustrate(const Invocation& invocation, result::CheckBatch& batch) {
  batch.trees = trees_for(invocation, batch.results);
  batch.is_interrupted = *invocation.settings.options.interrupt;
  for (const std::string& file : files_in(batch)) {
    if (std::optional<result::Source> source = source_of(invocation.project.workspace(), file))
      batch.sources.push_back(*std::move(source));
  }
}

}  // namespace everypath::cli
