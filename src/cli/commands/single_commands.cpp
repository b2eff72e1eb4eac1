// The commands that give one result.

#include "analysis/commands.h"
#include "cli/arguments/format_choice.h"
#include "cli/commands/runners.h"
#include "cli/workers/pool.h"

namespace everypath::cli {
namespace {

template <typename Result>
Result analyse_only_target(const Invocation& invocation,
                           Result (*analyse)(const Workspace&, const Target&, const Options&)) {
  const auto& format = choose_format<Result>(invocation.settings);
  Result result =
      analyse_one(invocation.project, analysis_of(analyse), {invocation.project.only_function(0)});
  invocation.write(format, result);
  return result;
}

}  // namespace

Status explore_command(const Invocation& invocation) {
  const result::Tree tree = analyse_only_target(invocation, explore);
  return tree.exhaustive() ? Status::kClean : invocation.inconclusive();
}

Status selfcheck_command(const Invocation& invocation) {
  const result::Selfcheck found = analyse_only_target(invocation, selfcheck);
  const bool contradicted =
      found.exhaustive.contradicts_claim() || found.precise.contradicts_claim();
  if (contradicted) return Status::kFound;
  const bool is_tested = found.exhaustive.samples > 0 && found.precise.samples > 0;
  return is_tested ? Status::kClean : invocation.inconclusive();
}

Status diff_command(const Invocation& invocation) {
  if (invocation.project.change()) return review_command(invocation);
  const auto& format = choose_format<result::Diff>(invocation.settings);
  const Function first = invocation.project.only_function(0);
  const Function second = invocation.project.only_function(1);
  const auto compare = [](const Workspace& workspace, const Job& job, const Options& options) {
    return diff(workspace, job.earlier.target, job.function.target, options);
  };
  const auto found = analyse_one<result::Diff>(invocation.project, compare,
                                               {.function = second, .earlier = first});
  invocation.write(format, found);
  if (found.verdict == result::DiffVerdict::kDifferent) return Status::kFound;
  return found.verdict == result::DiffVerdict::kEquivalent ? Status::kClean
                                                           : invocation.inconclusive();
}

}  // namespace everypath::cli
