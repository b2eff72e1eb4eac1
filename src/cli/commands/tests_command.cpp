#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/commands.h"
#include "cli/arguments/format_choice.h"
#include "cli/commands/batch.h"
#include "cli/commands/runners.h"
#include "cli/io/console.h"
#include "cli/io/files.h"
#include "cli/workers/pool.h"
#include "report/pytest/pytest.h"
#include "report/text/text.h"
#include "support/plural.h"

namespace everypath::cli {
namespace {

/// Says what went into a pytest file, and shows as a table what could not.
void describe_pytest_file(const Invocation& invocation, result::TestsBatch batch) {
  std::size_t cases = 0;
  for (const result::Tests& written : batch.results) {
    if (!report::is_importable(written.subject)) continue;
    cases += written.cases.size();
    const auto& [file, function, line] = written.subject;
    if (!written.explanation.empty()) {
      print_diagnostic({{file, {line}}, fmt::format("{}: {}", function, written.explanation)});
    }
    for (const auto& [place, message] : written.unreached) {
      print_diagnostic({place, "not reached: " + message});
    }
  }
  const std::size_t functions = std::erase_if(
      batch.results, [](const result::Tests& any) { return report::is_importable(any.subject); });
  if (invocation.settings.output.empty()) {
    write_all(STDERR_FILENO, report::to_text(batch, {}));
    return;
  }
  print(report::to_text(batch, {.color = takes_color(STDOUT_FILENO)}));
  print_note(functions == 0
                 ? "pytest can import none of this, so no file was written"
                 : fmt::format("wrote {} for {} to {}", counted(cases, "case"),
                               counted(functions, "function"), invocation.settings.output));
}

}  // namespace

Status tests_command(const Invocation& invocation) {
  const auto& format = choose_format<result::TestsBatch>(invocation.settings);
  const result::TestsBatch batch = analyse_all(invocation, analysis_of(tests));
  Status status = print_errors(batch);
  bool any_importable = false;
  for (const result::Tests& written : batch.results) {
    any_importable = any_importable || report::is_importable(written.subject);
    if (!written.explanation.empty())
      status = std::max(status, invocation.inconclusive(written.subject));
  }

  const bool is_for_folder = writes_test_folder(invocation.settings);
  if (*invocation.settings.options.interrupt &&
      (is_for_folder || invocation.destination.would_replace())) {
    print(report::to_text(batch, {.color = takes_color(STDOUT_FILENO)}));
    print_note(fmt::format("the run was interrupted, so {} is left as it was",
                           invocation.settings.output));
  } else if (is_for_folder) {
    write_test_folder(invocation.settings.output, batch);
    describe_pytest_file(invocation, batch);
  } else if (format.name != "pytest") {
    invocation.write(format, batch);
  } else if (!any_importable && invocation.settings.output.empty()) {
    invocation.write(report::to_text(batch, invocation.destination.context()));
  } else {
    if (any_importable) {
      invocation.destination.protect(invocation.project.files());  // which is the better reason
      protect_foreign_tests(invocation.settings.output);
      invocation.write(format, batch);
    }
    describe_pytest_file(invocation, batch);
  }
  return status;
}

}  // namespace everypath::cli
