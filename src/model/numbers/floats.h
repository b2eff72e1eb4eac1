#pragma once

#include "model/step.h"
#include "model/value.h"
#include "support/operators.h"

/// Python's arithmetic on floats.
namespace everypath {

inline Bool is_finite(const Float& number) { return !is_nan(number) && !is_infinite(number); }

/// `left op right` for bools, ints and floats, or `NotImplemented` for an operator that floats
/// lack.
Value float_binary(Step& step, BinaryOp op, const Value& left, const Value& right);
Value float_power(Step& step, const Float& base, const Float& exponent);
/// `round(number, places)`.
Float round_to_places(Step& step, const Float& number, const Int& places);

/// The least non-negative double of which `holds` is true, or infinity if there is no finite one.
/// It must be true of all greater ones too.
double least_double_where(FunctionRef<bool(double)> holds);

}  // namespace everypath
