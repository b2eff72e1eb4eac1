// `run`: one concrete run, or one for each of several targets.

#include <algorithm>
#include <atomic>
#include <string>

#include "analysis/commands.h"
#include "cli/arguments/format_choice.h"
#include "cli/commands/batch.h"
#include "cli/commands/runners.h"
#include "cli/workers/contained.h"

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

result::Run run_function(const Invocation& invocation, const Function& function,
                         const Options& options) {
  const auto run_it = [&](const Options& chosen) {
    return run(invocation.project.workspace_of(function.target.path), function.target, chosen);
  };
  return contained(result::Run{.subject = function.subject()}, run_it, options);
}

Status run_each(const Invocation& invocation) {
  const auto& format = choose_format<result::RunBatch>(invocation.settings);
  std::atomic<bool> had_fault = false;
  const auto run_one = [&](const Function& function, const Options& options) {
    return containing_faults(
        [&] { return run_function(invocation, function, options); },
        [&](const std::string& fault) {
          had_fault = true;
          return result::Run{
              .subject = function.subject(),
              .ending = {.outcome = result::Outcome::kCut, .message = "internal error: " + fault}};
        });
  };
  const result::RunBatch batch = analyse_all<result::Run>(invocation, run_one);
  Status status =
      std::max(print_errors(batch), had_fault ? Status::kInternalError : Status::kClean);
  for (const result::Run& run : batch.results) status = std::max(status, status_of_run(run));
  invocation.write(format, batch);
  return status;
}

}  // namespace

Status run_command(const Invocation& invocation) {
  if (invocation.settings.targets.size() > 1) return run_each(invocation);
  const auto& format = choose_format<result::Run>(invocation.settings);
  const result::Run run =
      run_function(invocation, invocation.project.only_function(0), invocation.settings.options);
  invocation.write(format, run);
  return status_of_run(run);
}

}  // namespace everypath::cli
