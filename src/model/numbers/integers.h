#pragma once

#include <cstddef>

#include "model/step.h"
#include "model/value.h"
#include "support/operators.h"

/// Python's arithmetic on ints.
namespace everypath {

/// `left op right`, or `NotImplemented` for an operator that ints lack.
Value int_binary(Step& step, BinaryOp op, const Int& left, const Int& right);

/// `exponent >= 0`.
Int int_power(Step& step, const Int& base, const Int& exponent);
Int modular_power(Step& step, const Int& base, const Int& exponent, const Int& modulus);
/// The int nearest to a quotient, and the even one in a tie. `divisor > 0`.
Int nearest_quotient(const Int& dividend, const Int& divisor);
/// The square root rounded down. `number >= 0`.
Int integer_root(Step& step, const Int& number);

/// Counts the work of building a long int. Ends the path if one operation would outlast a timeout.
void reserve_bits(Step& step, double bits);

}  // namespace everypath
