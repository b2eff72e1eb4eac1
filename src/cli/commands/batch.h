#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "cli/commands/invocation.h"
#include "cli/io/console.h"
#include "cli/io/progress.h"
#include "cli/workers/pool.h"
#include "report/phrases.h"
#include "result/batch.h"

/// What the commands that take many functions share.
namespace everypath::cli {

/// A fault in a file is met by each of its functions, but is reported once.
inline void drop_repeats(std::vector<result::Diagnostic>& errors) {
  std::set<std::tuple<std::string, Span, std::string>> seen;
  std::erase_if(errors, [&](const result::Diagnostic& error) {
    return !seen.emplace(error.place.file, error.place.span, error.message).second;
  });
}

inline double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// One for each function. Workers that would have none go to the others.
inline std::vector<Job> jobs_for(const Settings& settings, const std::vector<Function>& functions) {
  std::vector<Job> jobs;
  for (const Function& function : functions) {
    jobs.push_back({.function = function,
                    .is_one_of_many = functions.size() > 1 || settings.shard.count > 1 ||
                                      !settings.revision.empty(),
                    .workers = std::max<unsigned>(settings.jobs / functions.size(), 1)});
  }
  return jobs;
}

/// In the order of the jobs. One is absent where its job never started.
template <typename Result>
using Outcomes = std::vector<std::optional<Outcome<Result>>>;

/// Runs the jobs to their ends, with a progress bar.
template <typename Result>
Outcomes<Result> run_jobs(Pool<Result>& pool, const std::vector<Job>& jobs,
                          const typename Pool<Result>::Listener& listener = {}) {
  Outcomes<Result> outcomes(jobs.size());
  Progress progress(jobs.size());
  const auto on_start = [&](Job& job) {
    if (listener.on_start && !listener.on_start(job)) return false;
    progress.begin(report::target_of(job.function.subject()));
    return true;
  };
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const auto on_end = [&, index](Outcome<Result> outcome) {
      if (listener.on_end) listener.on_end(outcome);
      outcomes[index] = std::move(outcome);
      progress.finish();
    };
    pool.submit(jobs[index], {on_start, listener.on_bug, on_end});
  }
  pool.finish();
  return outcomes;
}

template <typename Result>
result::Batch<Result> batch_of(const Selection& selection, Outcomes<Result> outcomes) {
  result::Batch<Result> batch{
      .errors = selection.errors, .skipped = selection.skipped, .has_fault = selection.has_fault};
  for (std::optional<Outcome<Result>>& outcome : outcomes) {
    if (!outcome) {
      ++batch.not_started;
    } else if (outcome->error) {
      batch.errors.push_back(*outcome->error);
    } else {
      batch.has_fault = batch.has_fault || !outcome->fault.empty();
      batch.from_cache += outcome->is_from_cache ? 1 : 0;
      batch.results.push_back(std::move(outcome->result));
    }
  }
  drop_repeats(batch.errors);
  return batch;
}

/// Spreads all the functions over workers. The order of the results does not depend on that.
template <typename Result>
result::Batch<Result> analyse_all(const Invocation& invocation, const Analysis<Result>& analysis) {
  const auto start = std::chrono::steady_clock::now();
  const Selection selection = invocation.project.all_functions();
  Pool<Result> pool(invocation.project, analysis, invocation.settings.jobs);
  result::Batch<Result> batch =
      batch_of(selection, run_jobs(pool, jobs_for(invocation.settings, selection.functions)));
  batch.seconds = seconds_since(start);
  return batch;
}

template <typename Result>
Status print_errors(const result::Batch<Result>& batch) {
  for (const result::Diagnostic& error : batch.errors) print_diagnostic(error);
  if (batch.has_fault) return Status::kInternalError;
  return batch.errors.empty() ? Status::kClean : Status::kBadInput;
}

}  // namespace everypath::cli
