#include "workers/limits.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>

#include "support/memory.h"
#include "support/override.h"
#include "workers/large_stack.h"
#include "workers/last_words.h"

namespace everypath::workers {
namespace {

/// A worker gets a pulse for each 10 ms that it computes, so a busy machine makes none look stuck.
constexpr suseconds_t kMicrosecondsPerPulse = 10'000;
constexpr int kPulsesPastTheBudget = 35;

/// How far allocations may pass the limit, so that a poll usually comes first.
constexpr std::size_t kOverdraft = std::size_t{16} << 20;

// The exit status at a limit counts the limit and the phase. Z3's own begin at 100.
constexpr int kStatusOfFirstLimit = 80;
constexpr int kLimits = 3;
constexpr int kPhases = 3;

/// The pulses that the worker has spent past its budget.
struct Overrun {
  int pulses = 0;
  std::ptrdiff_t fewest_bytes = PTRDIFF_MAX;
};

// A signal handler can reach nothing but globals.
Overrun overrun;
int worker_lifeline = -1;
std::array<char, std::size_t{64} << 10> signal_stack;

bool is_orphan() {
  const Override kept(errno, 0);
  pollfd socket{.fd = worker_lifeline, .events = 0, .revents = 0};
  return poll(&socket, 1, 0) > 0;
}

void on_pulse(int /*signal*/) {
  if (is_orphan()) _exit(0);
  const Budget* budget = Enforcement::current().budget;
  const bool has_polled = Budget::hasten_next_check();
  const std::optional<Limit> limit = budget ? budget->passed_limit() : std::nullopt;
  Enforcement::lacks_memory = limit == Limit::kMemory;
  if (!limit || has_polled) {
    overrun = {};
  } else if (thread_memory.bytes < overrun.fewest_bytes) {  // it is cleaning up
    overrun.fewest_bytes = thread_memory.bytes;
  } else if (++overrun.pulses >= kPulsesPastTheBudget) {
    give_up_at(*limit);
  }
}

void on_bad_access(int signal, siginfo_t* details, void* /*context*/) {
  if (overflows_large_stack(details->si_addr)) give_up_at(Limit::kMemory);
  say_last_words(worker_lifeline);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::string name_of_signal(int signal) {
  if (signal == SIGSEGV) return "segmentation fault";
  if (signal == SIGABRT) return "aborted";
  return fmt::format("its worker was ended by signal {}", signal);
}

}  // namespace

void enforce_limits(int lifeline) {
  worker_lifeline = lifeline;
  forget_last_words();  // of the worker that it was forked from
  const stack_t stack{.ss_sp = signal_stack.data(), .ss_flags = 0, .ss_size = signal_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_flags = SA_ONSTACK | SA_SIGINFO;
  action.sa_sigaction = on_bad_access;
  sigaction(SIGSEGV, &action, nullptr);
  action.sa_flags = SA_RESTART;
  action.sa_handler = on_pulse;
  sigaction(SIGPROF, &action, nullptr);

  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  const itimerval period{{0, kMicrosecondsPerPulse}, {0, kMicrosecondsPerPulse}};
  setitimer(ITIMER_PROF, &period, nullptr);
}

void give_up_at(Limit limit) {
  if (worker_lifeline < 0) return;
  say_last_words(worker_lifeline);
  _exit(kStatusOfFirstLimit + static_cast<int>(limit) +
        (kLimits * static_cast<int>(Enforcement::current().phase)));
}

Loss loss_from(std::optional<int> status) {
  // The system's own answer to a lack of memory is a kill.
  if (!status || (WIFSIGNALED(*status) && WTERMSIG(*status) == SIGKILL))
    return {Limit::kMemory, "its worker was killed, perhaps for lack of memory"};
  if (WIFSIGNALED(*status)) return {.cause = name_of_signal(WTERMSIG(*status))};
  const int code = WEXITSTATUS(*status) - kStatusOfFirstLimit;
  if (code < 0 || code >= kLimits * kPhases)
    return {.cause = fmt::format("its worker ended with status {}", WEXITSTATUS(*status))};
  return {.limit = static_cast<Limit>(code % kLimits),
          .phase = static_cast<Enforcement::Phase>(code / kLimits)};
}

void admit_overdraft(const Budget& budget, std::size_t bytes) {
  Budget::hasten_next_check();
  const double wanted = static_cast<double>(thread_memory.bytes) + static_cast<double>(bytes);
  if (wanted > static_cast<double>(budget.bytes()) + kOverdraft) give_up_at(Limit::kMemory);
}

}  // namespace everypath::workers
