#pragma once

#include <functional>
#include <optional>
#include <span>

#include "term/inspect.h"
#include "term/term.h"

namespace everypath {

/// Replaces subterms, all at once, and folds the result. No binder captures a replacement.
Term substitute(const Term& term, const TermMap<Term>& replacements);
Term substitute(const Term& term, const Term& from, const Term& to);

/// How `rewrite` treats each distinct symbolic subterm. Either function may be left empty.
struct Rewriter {
  /// Called first. If it gives a term, that is the result and the operands are not visited.
  std::function<std::optional<Term>(const Term&)> before;
  /// Called on the term with its operands rewritten, which may have folded to anything.
  std::function<Term(const Term&)> after;
};
/// Within a binder, the functions see a fresh variable in place of the bound one.
Term rewrite(const Term& term, const Rewriter& rewriter);

/// The operation of `term`, which is no binder, on other operands.
Term with_operands(const Term& term, std::span<const Term> operands);

}  // namespace everypath
