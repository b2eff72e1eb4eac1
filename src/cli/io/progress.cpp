#include "cli/io/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <string>

#include "cli/io/console.h"
#include "cli/io/files.h"
#include "report/printable.h"

namespace everypath::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";
constexpr std::size_t kBarCells = 24;

}  // namespace

Progress::Progress(std::size_t total)
    : shown_(total > 0 && is_terminal(STDERR_FILENO)), total_(total) {}

Progress::~Progress() {
  if (shown_) write_all(STDERR_FILENO, kEraseLine);
}

void Progress::begin(std::string_view name) {
  if (!shown_) return;
  std::string bar;
  for (std::size_t cell = 0; cell < kBarCells; ++cell) {
    bar += cell < done_ * kBarCells / total_ ? "█" : "░";
  }
  // Wrapping is off while the line is written: only one row can be erased.
  write_all(STDERR_FILENO, fmt::format("{}\x1b[?7l{} {}/{} {}\x1b[?7h", kEraseLine, bar, done_,
                                       total_, report::printable(name)));
}

void Progress::erase_bar() {
  if (is_terminal(STDERR_FILENO)) write_all(STDERR_FILENO, kEraseLine);
}

void Progress::finish() { ++done_; }

}  // namespace everypath::cli
