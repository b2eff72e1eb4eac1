#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "result/check.h"
#include "result/common.h"
#include "result/run.h"

namespace everypath::result {

enum class DiffVerdict : std::uint8_t { kEquivalent, kDifferent, kUnknown, kUnsupported };

/// The result of `diff`.
struct Diff {
  DiffVerdict verdict = DiffVerdict::kUnknown;
  std::vector<Reason> reasons;
  std::string explanation;  // one line, as in `Check`
  std::vector<std::string> assumptions;
  std::vector<Invariant> invariants;
  std::optional<Bindings> inputs;  // present for `kDifferent`
  /// The two functions. Their `subject` is always set; the rest only along with `inputs`.
  Run first;
  Run second;
  Stats stats;
};

std::string_view name_of(DiffVerdict verdict);

}  // namespace everypath::result
