#pragma once

#include <functional>
#include <optional>
#include <string>

#include "analysis/commands.h"
#include "cli/project/project.h"
#include "result/common.h"

namespace everypath::cli {

/// One analysis of one function, under the settings of its file.
struct Job {
  Function function;
  Function earlier{};               // for `diff`: what it is compared with
  std::optional<double> timeout{};  // in place of the one in the settings
  bool is_one_of_many = false;
  unsigned workers = 1;  // that it may start itself
};

/// It runs in a worker, so it can change nothing for its caller.
template <typename Result>
using Analysis = std::function<Result(const Workspace&, const Job&, const Options&)>;

/// For a command of `analysis/commands.h` that takes one target.
template <typename Result>
Analysis<Result> analysis_of(Result (*command)(const Workspace&, const Target&, const Options&)) {
  return [command](const Workspace& workspace, const Job& job, const Options& options) {
    return command(workspace, job.function.target, options);
  };
}

/// What came of a job.
template <typename Result>
struct Outcome {
  /// Where its worker was lost, this says why, and holds the bugs that had been confirmed.
  Result result{};
  std::optional<result::Diagnostic> error{};  // in place of a result
  bool is_misuse = false;                     // the error was a `UsageError`
  std::string fault{};                        // an internal error
};

}  // namespace everypath::cli
