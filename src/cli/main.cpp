#include <atomic>
#include <csignal>

#include "cli/program.h"
#include "cli/workers/allocation.h"

namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> interrupted = false;

}  // namespace

int main(int argc, char** argv) {
  everypath::cli::count_allocations();
  everypath::cli::tune_allocator();
  std::signal(SIGINT, [](int /*signal*/) { interrupted = true; });
  // A closed pipe and a file past its size limit are handled where the write fails.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);  // where it is ignored, nobody learns how a worker ended
  return exit_code(everypath::cli::run_program({argv + 1, argv + argc}, interrupted));
}
