#include "solver/z3/runner.h"

#include <algorithm>
#include <climits>

namespace everypath {
namespace {

constexpr std::chrono::milliseconds kWatchPeriod{20};
/// Several times what a unit of work takes where Z3 counts it faithfully.
constexpr std::chrono::microseconds kTimePerUnit{2};
constexpr std::chrono::milliseconds kLeastTime{400};

}  // namespace

Z3Runner::~Z3Runner() {
  if (!watchdog_.joinable()) return;
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  wake_.notify_one();
  watchdog_.join();
}

void Z3Runner::limit(const Z3Solver& solver, unsigned work) const {
  const auto name = [&](const char* text) { return Z3_mk_string_symbol(z3_.raw(), text); };
  const auto megabytes =
      static_cast<unsigned>(std::min<std::size_t>(budget_.bytes() >> 20, INT_MAX));
  const auto params = z3_.make<Z3Params>(Z3_mk_params);
  z3_.call(Z3_params_set_uint, params, name("rlimit"), work);
  z3_.call(Z3_params_set_uint, params, name("max_memory"), megabytes);
  // Otherwise Z3 replaces the process's handler of SIGINT during each check.
  z3_.call(Z3_params_set_bool, params, name("ctrl_c"), false);
  z3_.call(Z3_solver_set_params, solver, params);
}

void Z3Runner::start_watching() {
  budget_.check();
  if (!watchdog_.joinable()) watchdog_ = std::thread([this] { watch(); });
}

void Z3Runner::push(const Z3Solver& solver) {
  start_watching();
  std::unique_lock lock(mutex_);
  is_pushing_ = true;
  lock.unlock();
  Z3_solver_push(z3_.raw(), solver);
  lock.lock();
  is_pushing_ = false;
  lock.unlock();
  budget_.check();
  z3_.throw_if_failed();
}

Satisfiability Z3Runner::check(const Z3Solver& solver, unsigned work) {
  start_watching();
  std::unique_lock lock(mutex_);
  running_ = solver;
  allowed_ = kLeastTime + work * kTimePerUnit;
  started_ = Budget::Clock::now();
  started_on_processor_ = std::clock();
  lock.unlock();
  const Z3_lbool result = Z3_solver_check(z3_.raw(), solver);
  lock.lock();
  running_ = nullptr;
  lock.unlock();

  if (result == Z3_L_UNDEF) budget_.check();
  z3_.throw_if_failed();
  if (result == Z3_L_UNDEF) return Satisfiability::kUnknown;
  return result == Z3_L_TRUE ? Satisfiability::kSat : Satisfiability::kUnsat;
}

// Both clocks must agree, so that neither a busy machine nor other workers cut a check short.
bool Z3Runner::is_overdue() const {
  const std::chrono::duration<double> computed(
      static_cast<double>(std::clock() - started_on_processor_) / CLOCKS_PER_SEC);
  return Budget::Clock::now() - started_ >= allowed_ && computed >= allowed_;
}

void Z3Runner::watch() {
  std::unique_lock lock(mutex_);
  while (!wake_.wait_for(lock, kWatchPeriod, [this] { return is_closing_; })) {
    if (is_pushing_ && budget_.expired()) Z3_interrupt(z3_.raw());
    if (running_ && (budget_.expired() || is_overdue())) {
      Z3_solver_interrupt(z3_.raw(), running_);
    }
  }
}

}  // namespace everypath
