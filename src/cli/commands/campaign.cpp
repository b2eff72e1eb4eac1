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

/// A longer search repeats the shorter one, unless the clock has cut it even shorter.
void keep_better(result::Check& known, result::Check later) {
  const bool is_cut_short =
      later.verdict == result::Verdict::kUnknown && later.stats.paths < known.stats.paths;
  if (later.findings.size() < known.findings.size() || is_cut_short) return;
  later.stats.seconds += known.stats.seconds;
  known = std::move(later);
}

}  // namespace

Campaign::Campaign(const Invocation& invocation, FunctionAnalysis<result::Check> check,
                   bool prints_findings)
    : invocation_(invocation), check_(std::move(check)), prints_findings_(prints_findings) {}

double Campaign::seconds_left() const {
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
  return invocation_.settings.budget.value_or(std::numeric_limits<double>::infinity()) -
         spent.count();
}

result::Check Campaign::check_within(const Function& function, Options options, double seconds) {
  if (seconds_left() < kShortestTurn) {
    return {.subject = function.subject(),
            .verdict = result::Verdict::kUnknown,
            .reasons = {result::Reason::kTimeout},
            .explanation = "the budget ran out before its turn"};
  }
  options.timeout = std::min({seconds, seconds_left(), options.timeout.value_or(seconds)});
  result::Check checked = check_(function, options);
  if (!prints_findings_ || is_private(checked.subject)) return checked;
  const std::scoped_lock lock(mutex_);
  for (const result::Finding& finding : checked.findings) {
    if (!finding.inputs || !finding.doubt.empty() || invocation_.baseline.lists(finding) ||
        !printed_.insert(finding.fingerprint).second)
      continue;
    Progress::erase_bar();
    print(report::finding_text(checked, finding, invocation_.destination.context()));
  }
  return checked;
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

bool Campaign::deepen(std::vector<result::Check>& checks, std::vector<double>& timeouts) {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < checks.size(); ++at) {
    if (next_timeout(checks[at], timeouts[at])) open.push_back(at);
  }
  std::ranges::stable_partition(open, [&](std::size_t at) { return checks[at].stats.is_growing; });
  Progress progress(open.size());
  for_each_index(open.size(), invocation_.settings.jobs, [&](std::size_t index) {
    result::Check& known = checks[open[index]];
    double& timeout = timeouts[open[index]];
    const std::optional<double> next = next_timeout(known, timeout);
    if (!next || seconds_left() <= timeout || *invocation_.settings.options.interrupt) return;
    timeout = *next;
    const result::Subject subject = known.subject;
    Options options = invocation_.project.settings_of(subject.file).options;
    options.shared_by_targets = true;
    options.jobs = 1;
    options.timeout = timeout;
    progress.begin(report::target_of(subject));
    keep_better(known,
                check_within({{subject.file, subject.function}, subject.line}, options, timeout));
    progress.finish();
  });
  return std::ranges::any_of(open, [&](std::size_t at) { return timeouts[at] < seconds_left(); });
}

result::CheckBatch Campaign::run() {
  const auto check_quickly = [&](const Function& function, const Options& options) {
    return check_within(function, options, kQuickSeconds);
  };
  result::CheckBatch batch{analyse_all<result::Check>(invocation_, check_quickly), {}};
  std::vector<double> timeouts(batch.results.size(), kQuickSeconds);
  while (!*invocation_.settings.options.interrupt && deepen(batch.results, timeouts)) {
  }
  batch.printed_findings = printed_;
  batch.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  return batch;
}

}  // namespace everypath::cli
