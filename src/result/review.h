#pragma once

#include <string>
#include <vector>

#include "result/batch.h"
#include "result/common.h"
#include "result/diff.h"

namespace everypath::result {

/// One function, before and after a change.
struct Comparison {
  Diff diff;
  std::string cause;  // the edit that reaches it; empty if it was edited itself
};

/// The result of `diff REVISION`: each function that the change can have touched.
struct Review : Batch<Comparison> {
  std::string revision;
  std::vector<Subject> added;
  std::vector<Subject> removed;  // with their lines in the revision
};

}  // namespace everypath::result
