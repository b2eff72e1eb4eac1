#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/commands/batch.h"
#include "cli/commands/invocation.h"
#include "result/batch.h"

namespace everypath::cli {

/// `check` on a whole project, or under `--budget`. A quick pass takes every function. Later ones
/// give those that are still open more time, first where the search was still reaching new code.
class Campaign {
 public:
  /// If it `prints_findings`, that is as soon as they are sure to stand.
  Campaign(const Invocation& invocation, Pool<result::Check>& pool, bool prints_findings);

  Outcomes<result::Check> run(std::vector<Job> jobs);
  /// The fingerprints of the findings that it has printed.
  [[nodiscard]] const std::set<std::string>& printed() const { return printed_; }

 private:
  /// Absent if it is to get no more than it had with `before`.
  [[nodiscard]] std::optional<double> next_timeout(const result::Check& checked,
                                                   double before) const;
  [[nodiscard]] double seconds_left() const;
  [[nodiscard]] bool is_interrupted() const { return *invocation_.settings.options.interrupt; }
  /// Leaves out a job once no more than `share` of its timeout is left.
  Outcomes<result::Check> run_pass(const std::vector<Job>& jobs, double share);
  /// Gives whether any function got more time.
  bool deepen(std::vector<Job>& jobs, Outcomes<result::Check>& outcomes);
  void print_findings(const result::Check& checked);

  const Invocation& invocation_;
  Pool<result::Check>& pool_;
  bool prints_findings_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::set<std::string> printed_;
};

}  // namespace everypath::cli
