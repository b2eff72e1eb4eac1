#pragma once

// Nothing outside `term` includes this.

#include "term/term.h"

namespace everypath {

/// Replaces one variable by another that does not occur in the term. As that changes the height
/// of nothing, inner binders keep their levels and need not be opened.
Term rename_variable(const Term& term, const Term& from, const Term& to);

}  // namespace everypath
