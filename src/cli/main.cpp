#include <atomic>
#include <csignal>

#include "cli/allocation.h"
#include "cli/program.h"

namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> interrupted = false;

}  // namespace

int main(int argc, char** argv) {
  everypath::cli::count_allocations();
  std::signal(SIGINT, [](int /*signal*/) { interrupted = true; });
  // A closed pipe and a file past its size limit are handled where the write fails.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return exit_code(everypath::cli::run_program({argv + 1, argv + argc}, interrupted));
}
