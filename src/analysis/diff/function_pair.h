#pragma once

#include "analysis/subject/subject.h"

namespace everypath {

/// Two functions that take the same inputs, each in an import of its own, so that neither sees
/// what the other does to globals. The state of `first` holds the objects of both.
struct FunctionPair {
  Subject first;
  Subject second;
};

/// Throws `UsageError` where the signatures do not match, and `NotModelled`.
FunctionPair load_pair(Session& session, const Target& first, const Target& second);

}  // namespace everypath
