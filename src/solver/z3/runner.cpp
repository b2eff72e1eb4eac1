#include "solver/z3/runner.h"

#include <pthread.h>

#include <system_error>
#include <utility>

namespace everypath {
namespace {

constexpr std::chrono::milliseconds kWatchPeriod{20};
/// Several times what a unit of work takes where Z3 counts it faithfully.
constexpr std::chrono::microseconds kTimePerUnit{2};
constexpr std::chrono::milliseconds kLeastTime{400};
constexpr unsigned kNoLimit = 0;

}  // namespace

Z3Runner::Z3Runner(const Z3Context& z3, const Budget& budget) : z3_(z3), budget_(budget) {
#ifdef __linux__
  pthread_getcpuclockid(pthread_self(), &processor_clock_);
#endif
}

Z3Runner::~Z3Runner() {
  if (!watchdog_.joinable()) return;
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  wake_.notify_one();
  watchdog_.join();
}

// Z3's `max_memory` is of no use here: it counts the memory of all threads together.
void Z3Runner::limit(const Z3Solver& solver, unsigned work) const {
  const auto params = z3_.make<Z3Params>(Z3_mk_params);
  z3_.call(Z3_params_set_uint, params, z3_.ask(Z3_mk_string_symbol, "rlimit"), work);
  // Otherwise Z3 replaces the process's handler of SIGINT during each check.
  z3_.call(Z3_params_set_bool, params, z3_.ask(Z3_mk_string_symbol, "ctrl_c"), false);
  z3_.call(Z3_solver_set_params, solver, params);
}

bool Z3Runner::run_watched(const Job& job, FunctionRef<void()> call) {
  budget_.check();
  try {
    if (!watchdog_.joinable()) watchdog_ = std::thread([this] { watch(); });
  } catch (const std::system_error&) {
    throw LimitReached(Limit::kMemory);  // no room for its stack
  }
  const auto replace_job = [this](const std::optional<Job>& next) {
    const std::scoped_lock lock(mutex_);
    return std::exchange(job_, next);
  };
  replace_job(job);
  try {
    z3_.enter(call);
  } catch (...) {
    replace_job(std::nullopt);
    throw;
  }
  return !replace_job(std::nullopt)->is_interrupted;
}

void Z3Runner::push(const Z3Solver& solver) {
  if (run_watched({}, [&] { Z3_solver_push(z3_.raw(), solver); })) return z3_.throw_if_failed();
  // The interrupt of a whole context holds until its next check, and would spoil other work.
  const auto idle = z3_.make<Z3Solver>(Z3_mk_simple_solver);
  limit(idle, kNoLimit);
  z3_.call(Z3_solver_check, idle);
  budget_.check();
  throw Z3Error("interrupted");
}

Satisfiability Z3Runner::check(const Z3Solver& solver, unsigned work) {
  Z3_lbool result = Z3_L_UNDEF;
  const bool is_whole =
      run_watched({.checked = solver, .allowed = kLeastTime + work * kTimePerUnit},
                  [&] { result = Z3_solver_check(z3_.raw(), solver); });
  const bool has_answer = is_whole && result != Z3_L_UNDEF;
  if (!has_answer) budget_.check();
  z3_.throw_if_failed();
  if (!has_answer) return Satisfiability::kUnknown;
  return result == Z3_L_TRUE ? Satisfiability::kSat : Satisfiability::kUnsat;
}

// By the caller's own clock, so that neither a busy machine nor other workers cut a check short.
bool Z3Runner::is_overdue(Job& job) const {
  timespec time{};
  clock_gettime(processor_clock_, &time);
  const auto now = std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  if (!job.first_seen) job.first_seen = now;
  return now - *job.first_seen >= job.allowed;
}

// Z3 forgets an interrupt that comes before its work has begun, so each is repeated.
void Z3Runner::watch() {
  std::unique_lock lock(mutex_);
  while (!wake_.wait_for(lock, kWatchPeriod, [this] { return is_closing_; })) {
    if (job_ && (budget_.expired() || lacks_memory_ || is_overdue(*job_))) {
      job_->is_interrupted = true;
      z3_.interrupt(job_->checked);
    }
  }
}

}  // namespace everypath
