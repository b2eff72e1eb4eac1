#pragma once

#include <span>

#include "term/evaluation/interval.h"
#include "term/term.h"

namespace everypath {

/// Bounds of a symbolic integer, given bounds for each of its operands. Those of an operand that is
/// not an integer are not read.
Interval range_from_operands(const Term& integer, std::span<const Interval> operands);

}  // namespace everypath
