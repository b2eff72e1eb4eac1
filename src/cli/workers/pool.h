#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "cli/project/project.h"
#include "cli/workers/job.h"
#include "workers/supervisor.h"

namespace everypath::cli {

/// Runs one kind of analysis on functions of a project, in worker processes. Destroying it cancels
/// all that is left.
template <typename Result>
class Pool {
 public:
  /// All of these are optional, and are called inside `wait`.
  struct Listener {
    /// The job's turn has come. It may still be changed, and false drops it.
    std::function<bool(Job&)> on_start{};
    /// As soon as it is confirmed. The outcome may have a smaller input for it.
    std::function<void(const result::Finding&)> on_bug{};
    /// Never called for a job that was dropped, or that an interrupt kept from starting.
    std::function<void(Outcome<Result>)> on_end{};
  };

  Pool(const Project& project, Analysis<Result> analysis, unsigned most_workers,
       Archive<Result>* archive = nullptr);

  /// Jobs start in this order, but several workers each keep to a file of their own.
  void submit(Job job, Listener listener);
  [[nodiscard]] bool is_idle() const { return supervisor_.is_idle(); }
  /// As `workers::Supervisor::wait`.
  bool wait(int descriptor = -1) { return supervisor_.wait(descriptor); }
  void finish() { supervisor_.finish(); }

 private:
  struct Record;

  [[nodiscard]] Options options_for(const Job& job) const;
  [[nodiscard]] const Workspace& workspace_for(const Job& job) const {
    return project_.workspace_of(job.function.target.path);
  }
  // In a worker.
  [[nodiscard]] std::string work(const Job& job, const workers::Reporter& report) const;
  // In the supervisor.
  [[nodiscard]] std::optional<std::string> begin(Record& record);
  void end(Record& record, Outcome<Result> outcome);
  void end_in_loss(Record& record, const workers::Loss& loss);

  const Project& project_;
  Analysis<Result> analysis_;
  Archive<Result>* archive_;
  std::map<std::string, workers::Loss> lost_imports_;  // by file, so that none is tried twice
  mutable std::set<const environment::Observations*> sent_bundles_;  // by this worker
  workers::Supervisor supervisor_;
};

/// Runs one job, with all the workers for it. Throws `SourceError`, `UsageError`, or
/// `std::runtime_error` for an internal error.
template <typename Result>
Result analyse_one(const Project& project, const Analysis<Result>& analysis, Job job);

}  // namespace everypath::cli
