#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "analysis/commands.h"
#include "analysis/triage/triage.h"
#include "cli/arguments/format_choice.h"
#include "cli/cache/cache.h"
#include "cli/commands/batch.h"
#include "cli/commands/campaign.h"
#include "cli/commands/illustrations.h"
#include "cli/commands/old_findings.h"
#include "cli/commands/runners.h"
#include "cli/io/files.h"
#include "cli/workers/pool.h"
#include "environment/interpreter.h"
#include "environment/version.h"
#include "report/phrases.h"
#include "report/printable.h"

namespace everypath::cli {
namespace {

Status status_of(const Invocation& invocation, const result::Check& checked) {
  if (!checked.internal_error.empty()) return Status::kInternalError;
  if (!checked.verdict || (checked.verdict == result::Verdict::kProved && !checked.rests_on_guess))
    return Status::kClean;
  const bool found =
      checked.verdict == result::Verdict::kBug || checked.verdict == result::Verdict::kUnproved;
  if (found && std::ranges::all_of(checked.findings, &result::Finding::is_in_baseline))
    return Status::kClean;
  return found ? Status::kFound : invocation.inconclusive(checked.subject);
}

result::Python python_of(const Project& project) {
  const environment::Interpreter* python = project.python();
  if (!python) return {.version = environment::dotted({})};
  const PythonVersion nearest = std::clamp(python->version, kOldestPython, kNewestPython);
  return {python->executable.string(), environment::dotted(python->version),
          environment::is_supported(python->version)
              ? ""
              : fmt::format("{}.{}", nearest.major, nearest.minor)};
}

void triage(const Project& project, std::vector<result::Check>& checks) {
  std::vector<Triaged> results;
  for (result::Check& checked : checks) {
    const Settings& settings = project.settings_of(checked.subject.file);
    // Under --only-contracts its callers may have been skipped.
    const bool heeds_callers = settings.heeds_callers.value_or(!settings.only_contracts &&
                                                               !project.names(checked.subject));
    results.push_back({&checked, &project.workspace_of(checked.subject.file), heeds_callers});
  }
  judge_by_callers(results);
  for (result::Check& checked : checks) {
    if (project.settings_of(checked.subject.file).wants_high_confidence)
      keep_confident_findings(checked);
  }
}

void apply_baseline(const Invocation& invocation, std::vector<result::Check>& checks) {
  const bool updates = invocation.settings.updates_baseline;
  if (updates) invocation.baseline.update(checks);
  for (result::Check& checked : checks) {
    for (result::Finding& finding : checked.findings)
      finding.is_in_baseline = updates || invocation.baseline.lists(finding);
  }
}

Status list_functions_to_check(const Invocation& invocation) {
  const auto& format = choose_format<result::CheckBatch>(invocation.settings);
  if (format.name != "text" && format.name != "json") {
    throw UsageError("--list writes text or json");
  }
  const Selection selection = invocation.project.all_functions();
  Outcomes<result::Check> named;
  for (const Function& function : selection.functions)
    named.push_back(Outcome<result::Check>{{.subject = function.subject()}});
  const result::CheckBatch batch{batch_of(selection, named), {}, python_of(invocation.project)};
  if (format.name == "json") {
    invocation.write(format, batch);
  } else {
    std::string lines;
    for (const result::Check& each : batch.results) {
      lines += report::printable(report::target_of(each.subject)) + "\n";
    }
    invocation.write(lines);
  }
  return print_errors(batch);
}

result::CheckBatch check_all(const Invocation& invocation, decltype(check)& checker,
                             bool prints_findings, InputsByFunction& inputs) {
  const Settings& settings = invocation.settings;
  const Selection selection = invocation.project.all_functions();
  const std::vector<Job> jobs = jobs_for(settings, selection.functions);
  Cache cache(invocation.project);
  Pool<result::Check> pool(invocation.project, analysis_of(checker), settings.jobs, &cache);
  Campaign campaign(invocation, pool, prints_findings);
  const bool is_campaign = settings.budget || settings.takes_project;
  Outcomes<result::Check> outcomes = is_campaign ? campaign.run(jobs) : run_jobs(pool, jobs);
  for (std::size_t at = 0; at < jobs.size(); ++at) {
    const auto& [file, name] = jobs[at].function.target;
    if (outcomes[at]) inputs[{file, name}] = std::move(outcomes[at]->inputs);
  }
  result::CheckBatch batch{batch_of(selection, std::move(outcomes)), {}};
  cache.save();
  batch.printed_findings = campaign.printed();
  return batch;
}

}  // namespace

Status check_command_with(const Invocation& invocation, decltype(check)& checker) {
  const Settings& settings = invocation.settings;
  const auto real = [](const std::string& path) { return identity_of(absolute_path(path)); };
  if (!settings.output.empty() && real(settings.output) == real(settings.baseline))
    throw UsageError(fmt::format("-o would replace the baseline {}", settings.baseline));
  if (settings.list) return list_functions_to_check(invocation);
  const auto& format = choose_format<result::CheckBatch>(settings);
  if (settings.updates_baseline && settings.baseline.empty())
    throw UsageError("--update-baseline needs --baseline FILE");
  const bool prints_findings = format.name == "text" && settings.output.empty() &&
                               !settings.updates_baseline && settings.revision.empty();
  const auto start = std::chrono::steady_clock::now();
  InputsByFunction inputs;
  result::CheckBatch batch = check_all(invocation, checker, prints_findings, inputs);
  triage(invocation.project, batch.results);
  apply_baseline(invocation, batch.results);
  if (invocation.project.change()) drop_old_findings(invocation.project, inputs, batch.results);
  batch.seconds = seconds_since(start);
  batch.revision = settings.revision;
  batch.python = python_of(invocation.project);
  if (format.draws_trees) illustrate(invocation, batch);
  Status status = print_errors(batch);
  invocation.write(format, batch);
  for (const result::Check& checked : batch.results) {
    status = std::max(status, status_of(invocation, checked));
  }
  return status;
}

Status check_command(const Invocation& invocation) { return check_command_with(invocation, check); }

}  // namespace everypath::cli
