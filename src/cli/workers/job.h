#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/commands.h"
#include "cli/project/project.h"
#include "environment/observations.h"
#include "result/common.h"

namespace everypath::cli {

/// One analysis of one function, under the settings of its file.
struct Job {
  Function function;
  Function earlier{};               // for `diff`: what it is compared with
  std::optional<double> timeout{};  // in place of the one in the settings
  bool is_one_of_many = false;
  unsigned workers = 1;  // that it may start itself
  std::vector<SavedInput> saved_inputs{};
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
  std::vector<SavedInput> inputs{};           // that are worth saving, the best first
  bool is_repeatable = false;                 // no interrupt, fault or kill has cut it short
  bool was_starved = false;  // the clock has, while the machine was busy with other work
  bool is_from_cache = false;
};

/// Keeps outcomes from one run to the next.
template <typename Result>
class Archive {
 public:
  virtual ~Archive() = default;

  /// The outcome that the job would have, if that is known. Else it may add saved inputs to the
  /// job.
  virtual std::optional<Outcome<Result>> recall(Job& job, const Options& options) = 0;
  virtual void remember(const Job& job, const Options& options, const Outcome<Result>& outcome,
                        const environment::Observations& observations) = 0;
};

/// Puts the failing ones first, and drops repeats and the last of too many.
void keep_best_inputs(std::vector<SavedInput>& inputs);

}  // namespace everypath::cli
