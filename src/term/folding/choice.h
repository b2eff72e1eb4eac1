#pragma once

// Operations on a choice among a few constants are done on each constant. That keeps products and
// quotients linear, and turns comparisons back into the conditions that made the choice.

#include <span>

#include "term/inspect.h"

namespace everypath {

/// Whether the term is a small tree of `kSelect` with only constants for leaves.
bool is_choice(const Term& term);

/// The choice with `function` applied to each leaf.
template <typename T, typename Function>
auto map_choice(const T& choice, const Function& function) -> decltype(function(choice)) {
  if (choice.is_constant()) return function(choice);
  const std::span<const Term> parts = operands_of(choice);
  return select(Bool(parts[0]), map_choice(T(parts[1]), function),
                map_choice(T(parts[2]), function));
}

}  // namespace everypath
