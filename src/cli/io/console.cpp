#include "cli/io/console.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "analysis/commands.h"
#include "cli/io/files.h"
#include "environment/variables.h"
#include "report/printable.h"
#include "report/text/text.h"

namespace everypath::cli {

bool is_terminal(int descriptor) {
  return isatty(descriptor) != 0 && environment::process_variable("TERM") != "dumb";
}

bool takes_color(int descriptor) {
  return is_terminal(descriptor) && environment::process_variable("NO_COLOR").empty();
}

void print(std::string_view text) {
  const int error = write_all(STDOUT_FILENO, text);
  if (error != 0 && error != EPIPE) {
    throw UsageError("cannot write the output: " + std::generic_category().message(error));
  }
}

void print_note(std::string_view text) {
  write_all(STDERR_FILENO, "everypath: " + report::printable(text) + "\n");
}

void print_diagnostic(const result::Diagnostic& diagnostic) {
  write_all(STDERR_FILENO,
            report::diagnostic_text(diagnostic, {.color = takes_color(STDERR_FILENO)}));
}

}  // namespace everypath::cli
