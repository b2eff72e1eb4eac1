#pragma once

#include <cstdint>
#include <optional>

#include "term/evaluation/model.h"

namespace everypath {

enum class Satisfiability : std::uint8_t { kSat, kUnsat, kUnknown };

/// How hard a query is tried. `kSat` and `kUnsat` are definitive at every effort.
enum class Effort : std::uint8_t {
  /// Asks only the deciders that follow the path fact by fact, and never Z3.
  kCheap,
  /// Does not reason about quantifiers; where they might matter, it quickly answers `kUnknown`.
  kQuantifierFree,
  /// Uses every fact, within a limit on resources.
  kFull,
  /// For obligations: a larger limit, and other methods where the first one fails.
  kProof,
};

struct Answer {
  Satisfiability status = Satisfiability::kUnknown;
  /// Present exactly when the status is `kSat`.
  std::optional<Model> model;
};

}  // namespace everypath
