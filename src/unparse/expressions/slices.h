#pragma once

#include <optional>

#include "term/term.h"
#include "unparse/expressions/knowledge.h"

namespace everypath::unparse {

/// The bounds in `items[low:high]`. One that is missing is left out.
struct SliceBounds {
  std::optional<Int> low;
  std::optional<Int> high;
};

/// The simplest bounds that pick `count` items from `start` on, out of `size`. Python clamps the
/// bounds of a slice, so the clamping in `start` and `count` need not be written.
SliceBounds simplest_bounds(const Knowledge& knowledge, const Int& size, const Int& start,
                            const Int& count);

}  // namespace everypath::unparse
