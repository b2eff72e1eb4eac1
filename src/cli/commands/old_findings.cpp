#include "cli/commands/old_findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "analysis/saved/saved_inputs.h"
#include "analysis/sources/workspace.h"
#include "cli/commands/batch.h"
#include "environment/observations.h"
#include "support/plural.h"

namespace everypath::cli {
namespace {

bool has_twin(const std::vector<result::Finding>& findings, const result::Finding& finding) {
  return std::ranges::count(findings, finding.fingerprint, &result::Finding::fingerprint) > 0;
}

/// What the function had, as far as it matters to `now`.
result::Check check_earlier(const Workspace& workspace, const Job& job, const Options& options,
                            const result::Check& now) {
  result::Check before;
  if (options.saved_inputs)
    before.findings = bugs_of_saved_inputs(workspace, job.function.target, options);
  const auto is_settled = [&](const result::Finding& finding) {
    return finding.is_in_baseline || has_twin(before.findings, finding);
  };
  if (!std::ranges::all_of(now.findings, is_settled)) {
    std::ranges::move(check(workspace, job.function.target, options).findings,
                      std::back_inserter(before.findings));
  }
  return before;
}

/// Then the old code may have failed only for what is new.
bool has_read_the_change(const Workspace& workspace, const environment::Observations& observations,
                         const Change& change) {
  bool has_read = false;
  workspace.bundles().walk(observations, [&](const environment::Observation& each) {
    using enum environment::Observation::Kind;
    const bool is_file =
        each.kind == kProjectFile || each.kind == kLibraryFile || each.kind == kDataFile;
    has_read = has_read || (is_file && change.cannot_undo(each.subject));
    return !has_read;
  });
  return has_read;
}

}  // namespace

void drop_old_findings(const Project& project, const InputsByFunction& inputs,
                       std::vector<result::Check>& checks) {
  const Change& change = *project.change();
  std::vector<Job> jobs;
  std::map<InputsByFunction::key_type, result::Check*> open;
  for (result::Check& checked : checks) {
    if (std::ranges::all_of(checked.findings, &result::Finding::is_in_baseline) ||
        change.cannot_undo(checked.subject.file))
      continue;
    const std::pair name(checked.subject.file, checked.subject.function);
    open[name] = &checked;
    Job& job =
        jobs.emplace_back(Job{.function = Function::of(checked.subject), .is_one_of_many = true});
    std::ranges::copy_if(inputs.at(name), std::back_inserter(job.saved_inputs), &SavedInput::fails);
  }
  if (jobs.empty()) return;

  const auto check_of = [&](const Job& job) -> result::Check& {
    return *open.at({job.function.target.path, job.function.target.name});
  };
  const Project earlier(project, change.earlier_files());
  const auto analysis = [&](const Workspace& workspace, const Job& job, const Options& options) {
    result::Check before;
    environment::Observations observations;
    {
      const environment::Recording recording;
      before = check_earlier(workspace, job, options, check_of(job));
      observations = recording.observations();
    }
    return has_read_the_change(workspace, observations, change) ? result::Check() : before;
  };
  Pool<result::Check> pool(earlier, analysis, project.settings().jobs);
  const Outcomes<result::Check> outcomes = run_jobs(pool, jobs);
  for (std::size_t at = 0; at < jobs.size(); ++at) {
    if (!outcomes[at]) continue;
    result::Check& checked = check_of(jobs[at]);
    const std::size_t old = std::erase_if(checked.findings, [&](const result::Finding& finding) {
      return has_twin(outcomes[at]->result.findings, finding);
    });
    if (checked.findings.empty()) {
      checked.explanation = fmt::format("{} from before the change", counted(old, "finding"));
    }
  }
}

}  // namespace everypath::cli
