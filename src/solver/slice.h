#pragma once

#include <span>
#include <vector>

#include "term/term.h"

namespace everypath {

/// For each of the `seeds`, the facts that share an unknown with it, directly or through other
/// facts, in their order. No slice is given twice. Their models can be joined with one another and
/// with any model of the remaining facts.
std::vector<std::vector<Bool>> slices_around(std::span<const Bool> facts,
                                             std::span<const Bool> seeds);

}  // namespace everypath
