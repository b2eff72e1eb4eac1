#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "result/check.h"
#include "result/common.h"
#include "result/run.h"
#include "result/tests.h"
#include "result/tree.h"

namespace everypath::result {

/// The results of one command on many functions, in the order of its targets.
template <typename Result>
struct Batch {
  std::vector<Result> results;
  std::vector<Diagnostic> errors;
  std::size_t skipped = 0;      // functions that `--only-contracts` left out
  std::size_t not_started = 0;  // functions that an interrupt left out
  std::size_t from_cache = 0;   // results that an earlier run had found
  bool has_fault = false;       // one of `errors` is a fault of everypath itself
  double seconds = 0;
};

/// The interpreter whose rules and libraries counted.
struct Python {
  std::string executable;  // empty if there was none
  std::string version;
  std::string rules{};  // the nearest version that is known, if that is another
};

struct CheckBatch : Batch<Check> {
  std::vector<Tree> trees;  // one for each result, if the format draws them
  Python python{};
  std::string revision{};                    // under `--changed`
  std::set<std::string> printed_findings{};  // the fingerprints of those shown as they came
  std::vector<Source> sources{};  // with `trees`: each file that a result or a tree refers to
  bool is_interrupted = false;    // with `trees`
};

using RunBatch = Batch<Run>;
using TestsBatch = Batch<Tests>;

}  // namespace everypath::result
