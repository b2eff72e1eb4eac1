// The commands that give one result.

#include "analysis/commands.h"
#include "cli/arguments/format_choice.h"
#include "cli/commands/runners.h"
#include "cli/workers/contained.h"

namespace everypath::cli {
namespace {

template <typename Result>
Result analyse_only_target(const Invocation& invocation,
                           Result (*analyse)(const Workspace&, const Target&, const Options&)) {
  const auto& format = choose_format<Result>(invocation.settings);
  const Function function = invocation.project.only_function(0);
  const auto analyse_it = [&](const Options& options) {
    return analyse(invocation.project.workspace(), function.target, options);
  };
  Result result =
      contained(Result{.subject = function.subject()}, analyse_it, invocation.settings.options);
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
  const auto& format = choose_format<result::Diff>(invocation.settings);
  const Function first = invocation.project.only_function(0);
  const Function second = invocation.project.only_function(1);
  const auto compare = [&](const Options& options) {
    return diff(invocation.project.workspace(), first.target, second.target, options);
  };
  const result::Diff found =
      contained(result::Diff{.first = {first.subject()}, .second = {second.subject()}}, compare,
                invocation.settings.options);
  invocation.write(format, found);
  if (found.verdict == result::DiffVerdict::kDifferent) return Status::kFound;
  return found.verdict == result::DiffVerdict::kEquivalent ? Status::kClean
                                                           : invocation.inconclusive();
}

}  // namespace everypath::cli
