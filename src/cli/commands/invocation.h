#pragma once

#include <string_view>

#include "cli/arguments/settings.h"
#include "cli/commands/baseline.h"
#include "cli/commands/test_folder.h"
#include "cli/io/destination.h"
#include "cli/project/project.h"
#include "cli/status.h"
#include "report/formats.h"

namespace everypath::cli {

/// What one run of a command works with.
struct Invocation {
  explicit Invocation(const Settings& chosen)
      : settings(chosen),
        destination(writes_test_folder(chosen) ? "" : chosen.output, chosen.detail),
        baseline(chosen.baseline, chosen.updates_baseline),
        project(chosen) {
    destination.protect(project.files());
  }

  template <typename Result>
  void write(const report::Format<Result>& format, const Result& result) const {
    write(format.write(result, destination.context()));
  }
  void write(std::string_view text) const {
    destination.protect(project.files());  // by now the imported files are known too
    destination.write(text);
  }
  /// The status of an answer that is neither yes nor no.
  [[nodiscard]] Status inconclusive() const {
    return settings.strict ? Status::kInconclusive : Status::kClean;
  }
  /// The same for one of several functions, by its own configuration.
  [[nodiscard]] Status inconclusive(const result::Subject& subject) const {
    return project.settings_of(subject.file).strict ? Status::kInconclusive : Status::kClean;
  }

  const Settings& settings;
  const Destination destination;
  const Baseline baseline;
  const Project project;
};

}  // namespace everypath::cli
