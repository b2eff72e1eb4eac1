#pragma once

// Building sums and products. Nothing outside `term` includes this.

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "term/inspect.h"

namespace everypath {

/// Gathers multiples of terms into their canonical sum.
class SumBuilder {
 public:
  /// `coefficient` is a constant.
  SumBuilder& add(const Int& coefficient, const Int& term);
  /// Each of these two uses the builder up.
  LinearForm form();
  Int sum();

 private:
  LinearForm form_;
};

/// The term of a form that is already canonical.
Int term_of_form(const LinearForm& form);

/// The factors of a product, or else the term alone.
std::span<const Term> factors_of(const Term& monomial);
/// The product of symbolic factors, with nothing multiplied out; 1 if there are none.
Int monomial_of(std::vector<Term> factors);

/// Of two constants; never negative.
Int constant_gcd(const Int& left, const Int& right);
/// The greatest common divisor of the coefficients.
Int common_factor(const LinearForm& form);

inline bool is_zero(const Int& integer) { return same(integer, Int(0)); }
/// Of a constant.
inline bool is_negative(const Int& constant) { return (constant < 0).is_true(); }

}  // namespace everypath
