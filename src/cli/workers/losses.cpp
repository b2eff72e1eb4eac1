#include "cli/workers/losses.h"

#include <algorithm>
#include <string>

#include "analysis/snapshots/overrun.h"
#include "analysis/subject/failures/wording.h"

namespace everypath::cli {
namespace {

bool was_importing(const workers::Loss& loss) {
  return loss.phase != Enforcement::Phase::kAnalysis;
}

/// Such as "stopped at the time limit".
std::string words_for_loss(const workers::Loss& loss) {
  if (!loss.limit) return "internal error: " + loss.cause;
  if (!loss.cause.empty()) return loss.cause;
  return (was_importing(loss) ? "the import of its module was stopped " : "stopped ") +
         words_for(*loss.limit);
}

result::Ending cut_by(const workers::Loss& loss) {
  const bool is_at_a_limit = loss.limit && loss.cause.empty();
  const auto words = [&] {
    return was_importing(loss) ? words_for(ImportOverrun(*loss.limit)) : words_for(*loss.limit);
  };
  return {.outcome = result::Outcome::kCut,
          .message = is_at_a_limit ? words() : words_for_loss(loss)};
}

}  // namespace

void describe_loss(const LostJob& lost, result::Check& checked) {
  const workers::Loss& loss = lost.loss;
  checked.subject = lost.job.function.subject();
  checked.stats.has_timed_out = loss.limit == Limit::kTime && !was_importing(loss);
  if (!loss.limit) checked.internal_error = loss.cause;
  for (const result::Finding& bug : lost.bugs) {
    // An analysis that starts over confirms its bugs again.
    if (std::ranges::count(checked.findings, bug.fingerprint, &result::Finding::fingerprint) == 0)
      checked.findings.push_back(bug);
  }
  if (!checked.findings.empty()) {
    checked.verdict = result::Verdict::kBug;
  } else if (loss.limit) {
    checked.verdict = result::Verdict::kUnknown;
    checked.reasons = {reason_for(*loss.limit)};
    checked.explanation = (was_importing(loss) ? "" : "no bug was found; ") + words_for_loss(loss);
  }
}

void describe_loss(const LostJob& lost, result::Tests& tests) {
  tests.subject = lost.job.function.subject();
  tests.explanation = words_for_loss(lost.loss);
}

void describe_loss(const LostJob& lost, result::Tree& tree) {
  tree.subject = lost.job.function.subject();
  const result::Ending cut = cut_by(lost.loss);
  // It stands for all the paths that the last draft lacks.
  tree.leaves.push_back(
      {.ending = cut, .feasible = std::nullopt, .nodes_before = tree.nodes.size()});
  tree.not_exhaustive.push_back((lost.loss.cause.empty() ? "cut " : "") + cut.message);
}

void describe_loss(const LostJob& lost, result::Run& run) {
  run.subject = lost.job.function.subject();
  run.ending = cut_by(lost.loss);
}

void describe_loss(const LostJob& lost, result::Diff& diff) {
  diff.first.subject = lost.job.earlier.subject();
  diff.second.subject = lost.job.function.subject();
  if (lost.loss.limit) diff.reasons = {reason_for(*lost.loss.limit)};
  diff.explanation = "no difference was found; " + words_for_loss(lost.loss);
}

void describe_loss(const LostJob& lost, result::Selfcheck& selfcheck) {
  selfcheck.subject = lost.job.function.subject();
  selfcheck.exhaustive = {
      .claimed = false, .holds = false, .explanation = words_for_loss(lost.loss)};
}

}  // namespace everypath::cli
