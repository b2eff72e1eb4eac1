#pragma once

#include "term/term.h"

namespace everypath {

// Each binder takes a variable of a `TermStore` and binds it in `body`, for
// `low <= variable < high`. Binders that differ only in their variable are the same term.

Bool for_all(const Int& variable, const Int& low, const Int& high, const Bool& body);
Bool exists(const Int& variable, const Int& low, const Int& high, const Bool& body);
/// Zero over an empty range.
Int sum_over(const Int& variable, const Int& low, const Int& high, const Int& body);
/// A quantifier without a range, for axioms. No model can evaluate it.
Bool for_every_int(const Int& variable, const Bool& body);

/// The body of a `kForAll`, `kSumOver` or `kForEveryInt` term, with `value` for its variable.
/// The body among a binder's operands may be read, but only this one may be built upon.
Term instantiate(const Term& binder, const Int& value);

}  // namespace everypath
