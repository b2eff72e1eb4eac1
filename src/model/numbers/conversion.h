#pragma once

#include <optional>
#include <utility>

#include "model/step.h"
#include "model/value.h"
#include "support/operators.h"

/// Where ints and floats meet.
namespace everypath {

/// Whether it is a bool, an int or a float.
inline bool is_real(const Value& value) { return value.is_integral() || value.is(Kind::kFloat); }

/// `float(number)`.
Float float_of(Step& step, const Int& number);
/// `float(number)`, for a bool, an int or a float.
Float float_of_real(Step& step, const Value& number);
/// Raises for an infinity and a NaN.
Int int_of(Step& step, const Float& number, Rounding rounding);
/// `dividend / divisor`, rounded once.
Float true_quotient(Step& step, const Int& dividend, const Int& divisor);

/// Compares two bools, ints or floats by their exact values.
Bool compare_reals(Step& step, CompareOp op, const Value& left, const Value& right);
/// `float.is_integer`.
Bool is_whole(Step& step, const Float& number);

struct Ratio {
  Int numerator;
  Int denominator;
};
/// A finite double in lowest terms.
Ratio exact_ratio(double number);
/// The double nearest to a ratio of constants; an infinity where there is none.
double nearest_to_ratio(const Ratio& ratio);

}  // namespace everypath
