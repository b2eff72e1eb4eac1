// `run`: one concrete run, or one for each of several targets.

#include <algorithm>

#include "analysis/commands.h"
#include "cli/arguments/format_choice.h"
#include "cli/commands/batch.h"
#include "cli/commands/runners.h"
#include "cli/workers/pool.h"

namespace everypath::cli {
namespace {

Status status_of_run(const result::Run& run) {
  switch (run.ending.outcome) {
    case result::Outcome::kException:
      return Status::kFound;
    case result::Outcome::kCut:
    case result::Outcome::kUnsupported:
      return Status::kInconclusive;
    default:
      return Status::kClean;
  }
}

Status run_each(const Invocation& invocation) {
  const auto& format = choose_format<result::RunBatch>(invocation.settings);
  const result::RunBatch batch = analyse_all(invocation, analysis_of(run));
  Status status = print_errors(batch);
  for (const result::Run& run : batch.results) status = std::max(status, status_of_run(run));
  invocation.write(format, batch);
  return status;
}

}  // namespace

Status run_command(const Invocation& invocation) {
  if (invocation.settings.targets.size() > 1) return run_each(invocation);
  const auto& format = choose_format<result::Run>(invocation.settings);
  const result::Run ran =
      analyse_one(invocation.project, analysis_of(run), {invocation.project.only_function(0)});
  invocation.write(format, ran);
  return status_of_run(ran);
}

}  // namespace everypath::cli
