#include <cmath>
#include <functional>
#include <limits>
#include <optional>

#include "term/bigint.h"
#include "term/folding/choice.h"
#include "term/node.h"

namespace everypath {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kLargestDouble = std::numeric_limits<double>::max();
/// Up to here every integer is a double.
constexpr std::int64_t kMaxExactInteger = std::int64_t{1} << 53;

double nearest_double(const Int& constant) {
  if (const auto value = constant.small()) return static_cast<double>(*value);
  constexpr std::size_t kKeptBits = 62;
  constexpr std::size_t kOverflowingBits = 1025;
  const mpz_class value = to_mpz(constant);
  if (bit_length(constant) >= kOverflowingBits) return sgn(value) * kInfinity;
  const std::size_t dropped = bit_length(constant) - kKeptBits;
  const mpz_class kept = abs(value) >> dropped;
  // A last bit for whatever was dropped makes the one rounding below correct.
  const long sticky = mpz_scan1(value.get_mpz_t(), 0) < dropped ? 1 : 0;
  const auto head = static_cast<double>(kept.get_si() | sticky);
  return sgn(value) * std::ldexp(head, static_cast<int>(dropped));
}

/// The integer that `value` was converted from.
std::optional<Int> source_integer(const Float& value) {
  if (op_of(value) != Op::kToFloat) return std::nullopt;
  return Int(operands_of(value)[0]);
}

/// The integer that `value` is certain to equal. Negative zero is not one.
std::optional<Int> exact_integer(const Float& value) {
  std::optional<Int> integer = source_integer(value);
  if (value.is_constant()) {
    integer = round_to_int(value, Rounding::kTruncate);
    if (!same(to_float(*integer), value)) return std::nullopt;
  }
  if (!integer) return std::nullopt;
  const Interval range = range_of(*integer);
  const bool is_exact = range.is_at_least(-kMaxExactInteger) && range.is_at_most(kMaxExactInteger);
  return is_exact ? integer : std::nullopt;
}

/// `to_float(integer) <= limit`, in integers alone. The limit is no NaN.
Bool rounds_to_at_most(const Int& integer, double limit) {
  if (limit == kInfinity) return true;
  if (std::abs(limit) < static_cast<double>(kMaxExactInteger)) {
    return integer <= static_cast<std::int64_t>(std::floor(limit));
  }
  const auto exactly = [](double value) -> mpz_class {
    if (std::isfinite(value)) return {value};
    return (mpz_class(1) << std::numeric_limits<double>::max_exponent) * (value < 0 ? -1 : 1);
  };
  const mpz_class twice = exactly(limit) + exactly(std::nextafter(limit, kInfinity));
  const Int middle = floor_div(from_mpz(twice), 2);
  return nearest_double(middle) <= limit ? integer <= middle : integer < middle;
}

Bool rounds_to_less(const Int& integer, double limit) {
  if (limit == -kInfinity) return false;
  return rounds_to_at_most(integer, std::nextafter(limit, -kInfinity));
}

/// `left < right`, or `left <= right`, if integers can say it.
std::optional<Bool> order_in_integers(const Float& left, const Float& right, bool is_strict) {
  if (const auto integer = source_integer(left); integer && right.is_constant()) {
    return is_strict ? rounds_to_less(*integer, *right.known())
                     : rounds_to_at_most(*integer, *right.known());
  }
  if (source_integer(right) && left.is_constant())
    return !*order_in_integers(right, left, !is_strict);
  const auto first = exact_integer(left);
  const auto second = exact_integer(right);
  if (!first || !second) return std::nullopt;
  return is_strict ? *first < *second : *first <= *second;
}

/// `operation`, done on the leaves if one operand is a constant and the other a choice.
template <typename Operation>
auto on_leaves(const Float& left, const Float& right, const Operation& operation)
    -> std::optional<decltype(operation(left, right))> {
  if (right.is_constant() && is_choice(left)) {
    return map_choice(left, [&](const Float& leaf) { return operation(leaf, right); });
  }
  if (left.is_constant() && is_choice(right)) {
    return map_choice(right, [&](const Float& leaf) { return operation(left, leaf); });
  }
  return std::nullopt;
}

template <typename Operation>
Float float_arithmetic(Op op, const Float& left, const Float& right, const Operation& operation) {
  if (left.is_constant() && right.is_constant()) {
    return Float(operation(*left.known(), *right.known()));
  }
  if (const auto result = on_leaves(left, right, operation)) return *result;
  if (op == Op::kFloatAdd || op == Op::kFloatSubtract) {
    const auto first = exact_integer(left);
    const auto second = exact_integer(right);
    if (first && second) return to_float(op == Op::kFloatAdd ? *first + *second : *first - *second);
  }
  if (op == Op::kFloatAdd || op == Op::kFloatMultiply) {
    return Float(make_symmetric_node(op, Sort::kFloat, left, right));
  }
  return Float(make_node(op, Sort::kFloat, {left, right}));
}

template <typename Operation>
Bool float_comparison(Op op, const Float& left, const Float& right, const Operation& operation) {
  if (left.is_constant() && right.is_constant()) return operation(*left.known(), *right.known());
  if (std::isnan(left.known().value_or(0)) || std::isnan(right.known().value_or(0))) return false;
  if (same(left, right)) return op == Op::kFloatLess ? false : !is_nan(left);
  if (const auto result = on_leaves(left, right, operation)) return *result;
  const auto order = order_in_integers(left, right, op == Op::kFloatLess);
  if (op != Op::kFloatEqual)
    return order ? *order : Bool(make_node(op, Sort::kBool, {left, right}));
  return order ? *order && right <= left : Bool(make_symmetric_node(op, Sort::kBool, left, right));
}

double rounded(double value, Rounding rounding) {
  switch (rounding) {
    case Rounding::kFloor:
      return std::floor(value);
    case Rounding::kCeil:
      return std::ceil(value);
    case Rounding::kTruncate:
      return std::trunc(value);
    case Rounding::kNearestEven:
      break;
  }
  return std::nearbyint(value);
}

}  // namespace

Float operator+(const Float& left, const Float& right) {
  return float_arithmetic(Op::kFloatAdd, left, right, std::plus());
}
Float operator-(const Float& left, const Float& right) {
  return float_arithmetic(Op::kFloatSubtract, left, right, std::minus());
}
Float operator*(const Float& left, const Float& right) {
  return float_arithmetic(Op::kFloatMultiply, left, right, std::multiplies());
}
Float operator/(const Float& left, const Float& right) {
  return float_arithmetic(Op::kFloatDivide, left, right, std::divides());
}
Bool operator==(const Float& left, const Float& right) {
  return float_comparison(Op::kFloatEqual, left, right, std::equal_to());
}
Bool operator<(const Float& left, const Float& right) {
  return float_comparison(Op::kFloatLess, left, right, std::less());
}
Bool operator<=(const Float& left, const Float& right) {
  return float_comparison(Op::kFloatAtMost, left, right, std::less_equal());
}

Float operator-(const Float& value) {
  if (const auto constant = value.known()) return Float(-*constant);
  if (op_of(value) == Op::kFloatNegate) return Float(operands_of(value)[0]);
  return Float(make_node(Op::kFloatNegate, Sort::kFloat, {value}));
}

Float abs(const Float& value) {
  if (const auto constant = value.known()) return Float(std::fabs(*constant));
  if (const auto integer = source_integer(value)) return to_float(abs(*integer));
  return Float(make_node(Op::kFloatAbs, Sort::kFloat, {value}));
}

Float sqrt(const Float& value) {
  if (const auto constant = value.known()) return Float(std::sqrt(*constant));
  return Float(make_node(Op::kFloatSqrt, Sort::kFloat, {value}));
}

Bool is_nan(const Float& value) {
  if (const auto constant = value.known()) return std::isnan(*constant);
  if (source_integer(value)) return false;
  if (is_choice(value)) return map_choice(value, is_nan);
  return Bool(make_node(Op::kIsNan, Sort::kBool, {value}));
}

Bool is_infinite(const Float& value) {
  if (const auto constant = value.known()) return std::isinf(*constant);
  if (source_integer(value)) return value < Float(-kLargestDouble) || value > Float(kLargestDouble);
  if (is_choice(value)) return map_choice(value, is_infinite);
  return Bool(make_node(Op::kIsInfinite, Sort::kBool, {value}));
}

Bool sign_bit(const Float& value) {
  if (const auto constant = value.known()) return !std::isnan(*constant) && std::signbit(*constant);
  if (const auto integer = source_integer(value)) return *integer < 0;
  return Bool(make_node(Op::kSignBit, Sort::kBool, {value}));
}

Float to_float(const Int& value) {
  if (value.is_constant()) return Float(nearest_double(value));
  if (is_choice(value)) return map_choice(value, to_float);
  return Float(make_node(Op::kToFloat, Sort::kFloat, {value}));
}

Int round_to_int(const Float& value, Rounding rounding) {
  if (const auto constant = value.known()) {
    return std::isfinite(*constant) ? from_mpz(mpz_class(rounded(*constant, rounding))) : 0;
  }
  if (const auto integer = exact_integer(value)) return *integer;
  if (is_choice(value)) {
    return map_choice(value, [&](const Float& leaf) { return round_to_int(leaf, rounding); });
  }
  // A converted integer is whole already, so one mode stands for all.
  const Rounding mode = source_integer(value) ? Rounding::kTruncate : rounding;
  return Int(make_node(Op::kRoundToInt, Sort::kInt, {value, Int(static_cast<int>(mode))}));
}

}  // namespace everypath
