#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/subject/failures/failure.h"
#include "analysis/triage/exports.h"
#include "support/ranges.h"

namespace everypath {

/// A replayed failure, with what can be said of it without another run. Its trial keeps only the
/// options that the failure needs.
struct FailingCall {
  /// Whether the exception is of that very class.
  [[nodiscard]] bool raises(std::string_view exception) const {
    return failure.exception == exception;
  }
  /// Whether a handler for that class would catch it.
  [[nodiscard]] bool raises_a_kind_of(std::string_view exception) const {
    return contains(exception_classes, exception);
  }
  [[nodiscard]] bool says(std::string_view phrase) const {
    return finding.message.find(phrase) != std::string::npos;
  }

  Session& session;
  const Subject& subject;
  const Trial& trial;
  const Failure& failure;
  const result::Finding& finding;
  std::uint64_t steps = 0;                     // of its run
  std::string expression;                      // that fails, as the source has it
  std::vector<std::string> exception_classes;  // its own, and the ancestors
  bool is_raised_by_a_library = false;
  Exposure exposure = Exposure::kOffered;
};

}  // namespace everypath
