#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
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
  Campaign(const Invocation& invocation, FunctionAnalysis<result::Check> check,
           bool prints_findings);

  result::CheckBatch run();

 private:
  /// Absent if it is to get no more than it had with `before`.
  [[nodiscard]] std::optional<double> next_timeout(const result::Check& checked,
                                                   double before) const;
  [[nodiscard]] double seconds_left() const;
  /// Gives whether any function got more time.
  bool deepen(std::vector<result::Check>& checks, std::vector<double>& timeouts);
  result::Check check_within(const Function& function, Options options, double seconds);

  const Invocation& invocation_;
  FunctionAnalysis<result::Check> check_;
  bool prints_findings_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::set<std::string> printed_;  // fingerprints
};

}  // namespace everypath::cli
