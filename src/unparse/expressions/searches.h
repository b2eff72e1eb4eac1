#pragma once

#include <cstdint>
#include <optional>

#include "solver/path.h"
#include "term/term.h"

namespace everypath::unparse {

/// What a fresh int stands for, as its axiom says.
struct Search {
  enum class Goal : std::uint8_t { kFirstMatch, kLeast, kGreatest };

  Goal goal = Goal::kFirstMatch;
  /// A kForAll over the range that is searched. For a first match its body says that an index does
  /// not match; else that an item differs from the symbol.
  Bool misses;
  /// The first match, where there is none.
  Int otherwise;
};

/// Nothing unless `symbol` is one of those in model/sequences/searches.h, and `path` holds its
/// axiom.
std::optional<Search> search_behind(const Term& symbol, const Path& path);

}  // namespace everypath::unparse
