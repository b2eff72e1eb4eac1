#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "term/inspect.h"

namespace everypath {

/// Whether a model gives this term a value of its own: it is a variable, or a symbol applied to
/// constants.
inline bool is_unknown(const Term& term) {
  return op_of(term) == Op::kVariable ||
         (op_of(term) == Op::kApply && std::ranges::all_of(operands_of(term), &Term::is_constant));
}

/// The free variables and the applications in the terms, whatever their arguments.
inline std::vector<Term> applications_in(std::span<const Term> terms) {
  std::vector<Term> applications;
  visit_subterms(terms, [&](const Term& part) {
    if (op_of(part) == Op::kApply || (op_of(part) == Op::kVariable && !is_under_binder(part))) {
      applications.push_back(part);
    }
    return true;
  });
  return applications;
}

inline std::vector<Term> applications_in(const Term& term) {
  return applications_in(std::span(&term, 1));
}

}  // namespace everypath
