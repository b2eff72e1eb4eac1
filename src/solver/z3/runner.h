#pragma once

#include <chrono>
#include <condition_variable>
#include <ctime>
#include <mutex>
#include <thread>

#include "solver/answer.h"
#include "solver/z3/api.h"
#include "support/budget.h"

namespace everypath {

/// Runs Z3's checks and stops those that take too long. A limit on Z3's own count of work gives
/// the same answers in every run, but some of its procedures do not count, so a thread that is
/// started with the first check also watches the clock.
class Z3Runner {
 public:
  Z3Runner(const Z3Context& z3, const Budget& budget) : z3_(z3), budget_(budget) {}
  Z3Runner(const Z3Runner&) = delete;
  Z3Runner& operator=(const Z3Runner&) = delete;
  ~Z3Runner();

  /// Gives each later check of `solver` this many units of work.
  void limit(const Z3Solver& solver, unsigned work) const;
  /// `work` is the solver's limit. Throws `LimitReached` if the budget ends first.
  Satisfiability check(const Z3Solver& solver, unsigned work);

  /// Opens a scope. Z3 digests the facts before it then, which can take long too.
  void push(const Z3Solver& solver);

 private:
  void start_watching();
  void watch();
  [[nodiscard]] bool is_overdue() const;

  const Z3Context& z3_;
  const Budget& budget_;
  std::mutex mutex_;
  std::condition_variable wake_;
  Z3_solver running_ = nullptr;
  std::chrono::microseconds allowed_{};
  Budget::Clock::time_point started_;
  std::clock_t started_on_processor_ = 0;
  bool is_pushing_ = false;
  bool is_closing_ = false;
  std::thread watchdog_;
};

}  // namespace everypath
