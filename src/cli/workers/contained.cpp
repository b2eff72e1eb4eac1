#include "cli/workers/contained.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/subject/wording.h"
#include "support/last_resort.h"

namespace everypath::cli {
namespace {

/// Sets `result`, or else gives the limit at which the analysis was abandoned.
template <typename Result>
std::optional<Limit> attempt(Result& result, const Analysis<Result>& analyse,
                             const Options& options) {
  try {
    contain([&] { result = analyse(options); });
    return std::nullopt;
  } catch (const LimitReached& reached) {
    return reached.limit();
  }
}

result::Ending cut_at(Limit limit) {
  return {.outcome = result::Outcome::kCut, .message = words_for(limit)};
}

}  // namespace

result::Check contained(result::Check blank, const Analysis<result::Check>& analyse,
                        const Options& options) {
  std::mutex mutex;
  std::vector<result::Finding> findings;
  Options watched = options;
  watched.on_bug = [&](const result::Finding& finding) {
    const Shelter shelter;
    const std::scoped_lock lock(mutex);
    const bool is_known = std::ranges::any_of(findings, [&](const result::Finding& known) {
      return known.place == finding.place && known.exception == finding.exception;
    });
    if (!is_known) findings.push_back(finding);
  };
  const std::optional<Limit> limit = attempt(blank, analyse, watched);
  blank.stats.has_timed_out = blank.stats.has_timed_out || limit == Limit::kTime;
  if (limit && findings.empty()) {
    blank.verdict = result::Verdict::kUnknown;
    blank.reasons = {reason_for(*limit)};
    blank.explanation = "no bug was found; stopped " + words_for(*limit);
  } else if (limit) {
    blank.verdict = result::Verdict::kBug;
    blank.findings = std::move(findings);
  }
  return blank;
}

result::Tests contained(result::Tests blank, const Analysis<result::Tests>& analyse,
                        const Options& options) {
  if (const auto limit = attempt(blank, analyse, options)) {
    blank.explanation = "stopped " + words_for(*limit);
  }
  return blank;
}

result::Tree contained(result::Tree blank, const Analysis<result::Tree>& analyse,
                       const Options& options) {
  if (const auto limit = attempt(blank, analyse, options)) {
    blank.leaves = {{.ending = cut_at(*limit), .feasible = std::nullopt}};
    blank.not_exhaustive = {"cut " + words_for(*limit)};
  }
  return blank;
}

result::Run contained(result::Run blank, const Analysis<result::Run>& analyse,
                      const Options& options) {
  if (const auto limit = attempt(blank, analyse, options)) blank.ending = cut_at(*limit);
  return blank;
}

result::Diff contained(result::Diff blank, const Analysis<result::Diff>& analyse,
                       const Options& options) {
  if (const auto limit = attempt(blank, analyse, options)) {
    blank.reasons = {reason_for(*limit)};
    blank.explanation = "no difference was found; stopped " + words_for(*limit);
  }
  return blank;
}

result::Selfcheck contained(result::Selfcheck blank, const Analysis<result::Selfcheck>& analyse,
                            const Options& options) {
  if (const auto limit = attempt(blank, analyse, options)) {
    blank.exhaustive = {
        .claimed = false, .holds = false, .explanation = "stopped " + words_for(*limit)};
  }
  return blank;
}

}  // namespace everypath::cli
