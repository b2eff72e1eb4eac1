#pragma once

#include <optional>
#include <string>

#include "term/term.h"

namespace everypath {

/// A formula over quantities as Python that can be an operand of `and`. Nothing if it has another
/// symbol, or an operation that an invariant is not written with.
std::optional<std::string> write_formula(const Bool& formula);

}  // namespace everypath
