#include <atomic>
#include <csignal>
#include <cstdlib>

#include "cli/program.h"
#include "cli/workers/allocation.h"
#include "support/last_resort.h"

namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> interrupted = false;

}  // namespace

#ifdef __GLIBC__
/// Z3 calls this where it finds a fault in itself. That must end one analysis, not all of them.
extern "C" void exit(int status) noexcept {
  everypath::abandon_as_crash("a library tried to end the process");
  std::_Exit(status);
}
#endif

int main(int argc, char** argv) {
  everypath::cli::count_allocations();
  everypath::cli::tune_allocator();
  std::signal(SIGINT, [](int /*signal*/) { interrupted = true; });
  // A closed pipe and a file past its size limit are handled where the write fails.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return exit_code(everypath::cli::run_program({argv + 1, argv + argc}, interrupted));
}
