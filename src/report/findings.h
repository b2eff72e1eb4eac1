#pragma once

#include <vector>

#include "result/check.h"

namespace everypath::report {

/// A failure at one place, however many functions lead to it.
struct DistinctFinding {
  const result::Check* check = nullptr;
  const result::Finding* finding = nullptr;
  std::vector<const result::Check*> others;  // that lead there too
};

/// Those of high confidence first, and otherwise in the order of the functions. Each is told by
/// the function whose input is the most plausible, and then the shortest.
std::vector<DistinctFinding> distinct_findings(const std::vector<result::Check>& checks);

}  // namespace everypath::report
