#pragma once

#include <string>
#include <string_view>

#include "analysis/subject/failures/failure.h"

namespace everypath {

/// A replayed failure, with all that speaks for or against mending it. Its trial keeps only the
/// options that the failure needs.
struct FailingCall {
  [[nodiscard]] bool raises(std::string_view exception) const {
    return failure.exception == exception;
  }
  [[nodiscard]] bool says(std::string_view phrase) const {
    return finding.message.find(phrase) != std::string::npos;
  }

  Session& session;
  const Subject& subject;
  const Trial& trial;
  const Failure& failure;
  const Leaf& leaf;
  const result::Finding& finding;
};

}  // namespace everypath
