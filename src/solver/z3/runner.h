#pragma once

#include <chrono>
#include <memory>

#include "solver/answer.h"
#include "solver/z3/api.h"
#include "support/budget.h"
#include "support/function_ref.h"

namespace everypath {

/// Runs Z3's checks and stops those that take too long or too much memory. A limit on Z3's own
/// count of work gives the same answers in every run, but some of its procedures do not count, so
/// a thread that is started with the first check also watches the clock.
class Z3Runner {
 public:
  Z3Runner(const Z3Context& z3, const Budget& budget);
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
  class Watchdog;

  /// Gives whether the call was left alone. `checked` is null for a push.
  bool run_watched(Z3_solver checked, std::chrono::nanoseconds allowed, FunctionRef<void()> call);

  const Z3Context& z3_;
  const Budget& budget_;
  std::unique_ptr<Watchdog> watchdog_;
};

}  // namespace everypath
