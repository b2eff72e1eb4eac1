#include "solver/z3/runner.h"

#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <ctime>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <tuple>
#include <utility>

#include "support/enforcement.h"

namespace everypath {
namespace {

constexpr std::chrono::milliseconds kWatchPeriod{20};
/// Several times what a unit of work takes where Z3 counts it faithfully.
constexpr std::chrono::microseconds kTimePerUnit{2};
constexpr std::chrono::milliseconds kLeastTime{400};
constexpr unsigned kNoLimit = 0;

}  // namespace

class Z3Runner::Watchdog {
 public:
  /// The call of Z3 that is being watched.
  struct Job {
    Z3_solver checked = nullptr;
    std::chrono::nanoseconds allowed{};
    std::optional<std::chrono::nanoseconds> first_seen;  // on the processor's clock
    bool is_interrupted = false;
  };

  Watchdog(const Z3Context& z3, const Budget& budget) : z3_(z3), budget_(budget) {
    // Signals are for the thread that analyses.
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    try {
      thread_ = std::thread([this] { watch(); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): see below
    }
    pthread_sigmask(SIG_SETMASK, &usual, nullptr);
    if (!thread_.joinable()) throw LimitReached(Limit::kMemory);  // no room for its stack
  }
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog() {
    {
      const std::scoped_lock lock(mutex_);
      is_closing_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }

  /// A fork copies the object without its thread. It can then be neither used nor destroyed.
  [[nodiscard]] bool is_of_another_process() const { return process_ != getpid(); }

  std::optional<Job> replace_job(const std::optional<Job>& next) {
    const std::scoped_lock lock(mutex_);
    return std::exchange(job_, next);
  }

 private:
  // By the processor's clock, so that neither a busy machine nor other workers cut a check short.
  static bool is_overdue(Job& job) {
    timespec time{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    const auto now = std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
    if (!job.first_seen) job.first_seen = now;
    return now - *job.first_seen >= job.allowed;
  }

  // Z3 forgets an interrupt that comes before its work has begun, so each is repeated.
  void watch() {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, kWatchPeriod, [this] { return is_closing_; })) {
      if (job_ && (budget_.expired() || Enforcement::lacks_memory || is_overdue(*job_))) {
        job_->is_interrupted = true;
        z3_.interrupt(job_->checked);
      }
    }
  }

  const Z3Context& z3_;
  const Budget& budget_;
  pid_t process_ = getpid();
  std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<Job> job_;
  bool is_closing_ = false;
  std::thread thread_;
};

Z3Runner::Z3Runner(const Z3Context& z3, const Budget& budget) : z3_(z3), budget_(budget) {}

Z3Runner::~Z3Runner() {
  if (watchdog_ && watchdog_->is_of_another_process()) std::ignore = watchdog_.release();
}

void Z3Runner::limit(const Z3Solver& solver, unsigned work) const {
  const auto params = z3_.make<Z3Params>(LIBZ3(mk_params));
  z3_.call(LIBZ3(params_set_uint), params, z3_.ask(LIBZ3(mk_string_symbol), "rlimit"), work);
  // Otherwise Z3 replaces the process's handler of SIGINT during each check.
  z3_.call(LIBZ3(params_set_bool), params, z3_.ask(LIBZ3(mk_string_symbol), "ctrl_c"), false);
  z3_.call(LIBZ3(solver_set_params), solver, params);
}

bool Z3Runner::run_watched(Z3_solver checked, std::chrono::nanoseconds allowed,
                           FunctionRef<void()> call) {
  budget_.check();
  if (watchdog_ && watchdog_->is_of_another_process()) std::ignore = watchdog_.release();
  if (!watchdog_) watchdog_ = std::make_unique<Watchdog>(z3_, budget_);
  watchdog_->replace_job(Watchdog::Job{checked, allowed});
  call();
  return !watchdog_->replace_job(std::nullopt)->is_interrupted;
}

void Z3Runner::push(const Z3Solver& solver) {
  const auto open_scope = [&] { LIBZ3(solver_push)(z3_.raw(), solver); };
  if (run_watched(nullptr, std::chrono::nanoseconds::max(), open_scope))
    return z3_.throw_if_failed();
  // The interrupt of a whole context holds until its next check, and would spoil other work.
  const auto idle = z3_.make<Z3Solver>(LIBZ3(mk_simple_solver));
  limit(idle, kNoLimit);
  z3_.call(LIBZ3(solver_check), idle);
  budget_.check();
  throw Z3Error("interrupted");
}

Satisfiability Z3Runner::check(const Z3Solver& solver, unsigned work) {
  Z3_lbool result = Z3_L_UNDEF;
  const bool is_whole = run_watched(solver, kLeastTime + work * kTimePerUnit,
                                    [&] { result = LIBZ3(solver_check)(z3_.raw(), solver); });
  const bool has_answer = is_whole && result != Z3_L_UNDEF;
  if (!has_answer) budget_.check();
  z3_.throw_if_failed();
  if (!has_answer) return Satisfiability::kUnknown;
  return result == Z3_L_TRUE ? Satisfiability::kSat : Satisfiability::kUnsat;
}

}  // namespace everypath
