#include "cli/commands/campaign.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "report/text/text.h"

namespace everypath::cli {
namespace {

constexpr double kQuickSeconds = 0.2;
constexpr double kShortestTurn = 0.02;
/// A function starts over in each pass, which costs a third more in all.
constexpr double kGrowthOfATurn = 4;

bool was_stopped(const result::Check& checked) { return checked.stats.has_timed_out; }

/// A failure in a private function stands only if a caller leads to it.
bool is_private(const result::Subject& subject) {
  const std::string name = subject.function.substr(subject.function.find_last_of('.') + 1);
  return name.starts_with('_') && !name.ends_with('_');
}

Outcome<result::Check> left_out(const Function& function) {
  return {{.subject = function.subject(),
           .verdict = result::Verdict::kUnknown,
           .reasons = {result::Reason::kTimeout},
           .explanation = "the budget ran out before its turn"}};
}

/// A longer search repeats the shorter one, unless the clock has cut it even shorter.
void keep_better(Outcome<result::Check>& known, Outcome<result::Check> later) {
  const result::Check& before = known.result;
  result::Check& after = later.result;
  const bool is_cut_short =
      after.verdict == result::Verdict::kUnknown && after.stats.paths < before.stats.paths;
  if (after.findings.size() < before.findings.size() || is_cut_short) return;
  after.stats.seconds += before.stats.seconds;
  known = std::move(later);
}

}  // namespace

Campaign::Campaign(const Invocation& invocation, Pool<result::Check>& pool, bool prints_findings)
    : invocation_(invocation), pool_(pool), prints_findings_(prints_findings) {}

double Campaign::seconds_left() const {
  return invocation_.settings.budget.value_or(std::numeric_limits<double>::infinity()) -
         seconds_since(start_);
}

void Campaign::print_findings(const result::Check& checked) {
  if (!prints_findings_ || is_private(checked.subject)) return;
  for (const result::Finding& finding : checked.findings) {
    if (!finding.inputs || !finding.weight.is_high() || invocation_.baseline.lists(finding) ||
        !printed_.insert(finding.fingerprint + finding.place.file).second)
      continue;
    Progress::erase_bar();
    print(report::finding_text(checked, finding, invocation_.destination.context()));
  }
}

Outcomes<result::Check> Campaign::run_pass(const std::vector<Job>& jobs, double share) {
  const auto fit_into_budget = [&](Job& job) {
    const double left = seconds_left();
    const bool is_worthwhile = left > std::max(kShortestTurn, share * *job.timeout);
    job.timeout = std::min(*job.timeout, left);
    return is_worthwhile;
  };
  const auto on_end = [&](const Outcome<result::Check>& outcome) {
    print_findings(outcome.result);
  };
  return run_jobs(pool_, jobs, {.on_start = fit_into_budget, .on_end = on_end});
}

std::optional<double> Campaign::next_timeout(const result::Check& checked, double before) const {
  const Settings& settings = invocation_.project.settings_of(checked.subject.file);
  const bool is_open_ended =
      invocation_.settings.budget && !settings.has_timeout && checked.stats.is_growing;
  const double most = is_open_ended ? seconds_left() : settings.options.timeout.value_or(before);
  const double next = std::min(before * kGrowthOfATurn, most);
  const bool may_gain = checked.verdict == result::Verdict::kUnknown || checked.stats.is_growing;
  return was_stopped(checked) && may_gain && next > before ? std::optional(next) : std::nullopt;
}

bool Campaign::deepen(std::vector<Job>& jobs, Outcomes<result::Check>& outcomes) {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < jobs.size(); ++at) {
    if (!outcomes[at] || outcomes[at]->error) continue;
    if (const std::optional<double> next = next_timeout(outcomes[at]->result, *jobs[at].timeout)) {
      jobs[at].timeout = next;
      open.push_back(at);
    }
  }
  std::ranges::stable_partition(
      open, [&](std::size_t at) { return outcomes[at]->result.stats.is_growing; });
  std::vector<Job> again;
  for (const std::size_t at : open) again.push_back(jobs[at]);
  Outcomes<result::Check> later = run_pass(again, 1 / kGrowthOfATurn);
  for (std::size_t index = 0; index < open.size(); ++index) {
    if (later[index]) keep_better(*outcomes[open[index]], std::move(*later[index]));
  }
  return !open.empty();
}

Outcomes<result::Check> Campaign::run(std::vector<Job> jobs) {
  for (Job& job : jobs) {
    const Options& options = invocation_.project.settings_of(job.function.target.path).options;
    job.timeout = std::min(kQuickSeconds, options.timeout.value_or(kQuickSeconds));
  }
  Outcomes<result::Check> outcomes = run_pass(jobs, 0);
  for (std::size_t at = 0; at < jobs.size() && !is_interrupted(); ++at) {
    if (!outcomes[at]) outcomes[at] = left_out(jobs[at].function);
  }
  while (!is_interrupted() && deepen(jobs, outcomes)) {
  }
  return outcomes;
}

}  // namespace everypath::cli
