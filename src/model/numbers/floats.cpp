#include "model/numbers/floats.h"

#include <bit>
#include <cerrno>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include "model/errors/exceptions.h"
#include "model/numbers/conversion.h"
#include "model/numbers/integers.h"
#include "model/numbers/open_values.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

void refuse_zero(Step& step, const Float& divisor, const char* complaint) {
  const Bool is_zero = compare_reals(step, CompareOp::kEqual, divisor, Int(0));
  if (step.decide(is_zero)) step.raise(Error::kZeroDivisionError, "{}", complaint);
}

struct FloorDivision {
  double quotient;
  double rest;
};

FloorDivision divide_doubles(double dividend, double divisor) {
  double rest = std::fmod(dividend, divisor);
  double nearly_whole = (dividend - rest) / divisor;
  if (rest == 0) {
    rest = std::copysign(0.0, divisor);
  } else if ((rest < 0) != (divisor < 0)) {
    rest += divisor;
    nearly_whole -= 1;
  }
  if (nearly_whole == 0) return {std::copysign(0.0, dividend / divisor), rest};
  const double below = std::floor(nearly_whole);
  return {nearly_whole - below > 0.5 ? below + 1 : below, rest};
}

Float float_floor_quotient(Step& step, const Float& dividend, const Float& divisor) {
  refuse_zero(step, divisor, "float floor division by zero");
  if (dividend.is_constant() && divisor.is_constant()) {
    return Float(divide_doubles(*dividend.known(), *divisor.known()).quotient);
  }
  const Float zero(0.0);
  const Float quotient = open_float(step, "// on floats");
  step.define(iff(is_nan(quotient), !is_finite(dividend) || is_nan(divisor)));
  step.define(implies(is_finite(dividend) && abs(divisor) >= Float(1.0), is_finite(quotient)));
  step.define(
      implies(is_finite(dividend) && divisor > zero, iff(dividend >= zero, quotient >= zero)));
  return quotient;
}

Float float_rest(Step& step, const Float& dividend, const Float& divisor) {
  refuse_zero(step, divisor, "float modulo");
  if (dividend.is_constant() && divisor.is_constant()) {
    return Float(divide_doubles(*dividend.known(), *divisor.known()).rest);
  }
  const Float zero(0.0);
  const Float rest = open_float(step, "% on floats");
  // A tiny dividend of the other sign rounds to the divisor itself.
  const Bool in_range =
      select(divisor > zero, zero <= rest && rest <= divisor, divisor <= rest && rest <= zero);
  step.define(select(is_finite(dividend) && !is_nan(divisor), in_range, is_nan(rest)));
  step.define(implies(is_finite(dividend) && zero <= dividend && zero < divisor,
                      select(dividend < divisor, rest == dividend, rest < divisor)));
  return rest;
}

/// Whether the power of two finite numbers overflows, where one is a constant.
Bool power_overflows(const Float& base, const Float& exponent) {
  if (const std::optional<double> power = exponent.known()) {
    const auto overflows = [&](double size) { return std::isinf(std::pow(size, *power)); };
    if (*power > 0) return abs(base) >= Float(least_double_where(overflows));
    return abs(base) < Float(least_double_where([&](double size) { return !overflows(size); }));
  }
  const double size = std::fabs(*base.known());
  const double direction = size > 1 ? 1 : -1;
  const Float limit(least_double_where(
      [&](double power) { return std::isinf(std::pow(size, direction * power)); }));
  return size > 1 ? exponent >= limit : -exponent >= limit;
}

Float open_float_power(Step& step, const Float& base, const Float& exponent) {
  const Float zero(0.0);
  const Float one(1.0);
  const Float power = open_float(step, "** on floats");
  const Bool is_trivial = exponent == zero || base == one;
  const Bool is_even = exponent.is_constant() && std::fmod(*exponent.known(), 2) == 0;
  const Bool is_root = zero <= exponent && exponent <= one;
  step.define(implies(is_trivial, power == one));
  step.define(iff(is_nan(power), !is_trivial && (is_nan(base) || is_nan(exponent))));
  step.define(implies(base >= zero || is_even, !(power < zero) || base == zero));
  step.define(implies(base == zero && exponent > zero, power == zero));
  step.define(implies(abs(base) >= one && exponent >= zero, abs(power) >= one));
  step.define(implies(abs(base) <= one && exponent >= zero, abs(power) <= one));
  step.define(implies(abs(base) >= one && exponent <= zero, abs(power) <= one));
  step.define(implies(base > zero && is_root, zero < power && (power <= base || power <= one)));
  return power;
}

[[noreturn]] void raise_power_overflow(Step& step) {
  step.raise(make_exception(step, exception_type(Error::kOverflowError),
                            {Int(ERANGE), make_str("Numerical result out of range")}));
}

/// Past these, rounding keeps every double as it is, or makes each a zero.
constexpr int kMostPlaces = 323;
constexpr int kFewestPlaces = -308;

double round_double(Step& step, double number, const Int& places) {
  if (!std::isfinite(number) || (places > kMostPlaces).is_true()) return number;
  if ((places < kFewestPlaces).is_true()) return 0.0 * number;
  const Int up = int_power(step, 10, max(places, 0));
  const Int down = int_power(step, 10, max(-places, 0));
  const Ratio exact = exact_ratio(number);
  const Int units = nearest_quotient(exact.numerator * up, exact.denominator * down);
  return std::copysign(nearest_to_ratio({units * down, up}), number);
}

[[noreturn]] void raise_rounding_overflow(Step& step) {
  step.raise(Error::kOverflowError, "rounded value too large to represent");
}

}  // namespace

Value float_binary(Step& step, BinaryOp op, const Value& left, const Value& right) {
  const auto with_floats = [&](const auto& operation) -> Value {
    const Float first = float_of_real(step, left);
    return operation(first, float_of_real(step, right));
  };
  switch (op) {
    case BinaryOp::kAdd:
      return with_floats([](const Float& a, const Float& b) { return a + b; });
    case BinaryOp::kSubtract:
      return with_floats([](const Float& a, const Float& b) { return a - b; });
    case BinaryOp::kMultiply:
      return with_floats([](const Float& a, const Float& b) { return a * b; });
    case BinaryOp::kDivide:
      return with_floats([&](const Float& a, const Float& b) {
        refuse_zero(step, b, "float division by zero");
        return a / b;
      });
    case BinaryOp::kFloorDivide:
      return with_floats(
          [&](const auto& a, const auto& b) { return float_floor_quotient(step, a, b); });
    case BinaryOp::kModulo:
      return with_floats([&](const auto& a, const auto& b) { return float_rest(step, a, b); });
    case BinaryOp::kPower:
      return with_floats([&](const auto& a, const auto& b) { return float_power(step, a, b); });
    default:
      return Value::not_implemented();
  }
}

Value float_power(Step& step, const Float& base, const Float& exponent) {
  const Float zero(0.0);
  const Bool both_finite = is_finite(base) && is_finite(exponent);
  if (step.decide(both_finite && base == zero && exponent < zero)) {
    step.raise(Error::kZeroDivisionError, "0.0 cannot be raised to a negative power");
  }
  if (step.decide(both_finite && base < zero && !is_whole(step, exponent))) {
    return step.hand_over("functions.complex.power_of_negative", {base, exponent});
  }
  if (base.is_constant() && exponent.is_constant()) {
    const double power = std::pow(*base.known(), *exponent.known());
    if (both_finite.is_true() && std::isinf(power)) raise_power_overflow(step);
    return Float(power);
  }
  if (exponent.known() == 0.0 || base.known() == 1.0) return Float(1.0);
  if (exponent.known() == 1.0) return base;
  const bool has_limit = base.is_constant() || exponent.is_constant();
  if (has_limit && step.decide(both_finite && power_overflows(base, exponent))) {
    raise_power_overflow(step);
  }
  const Float power = open_float_power(step, base, exponent);
  if (has_limit) step.define(implies(both_finite, is_finite(power)));
  if (!has_limit && step.decide(both_finite && is_infinite(power))) raise_power_overflow(step);
  return power;
}

Float round_to_places(Step& step, const Float& number, const Int& places) {
  if (step.decide(places > kMostPlaces)) return number;
  if (number.is_constant()) {
    const Int pinned = step.enumerate(max(places, kFewestPlaces - 1));
    const double rounded = round_double(step, *number.known(), pinned);
    if (std::isinf(rounded) && std::isfinite(*number.known())) raise_rounding_overflow(step);
    return Float(rounded);
  }
  // Only a unit near the largest double can round it up.
  constexpr int kSafePlaces = -290;
  if (step.decide(kFewestPlaces <= places && places < kSafePlaces)) {
    const Int pinned = step.enumerate(places);
    const Float limit(least_double_where(
        [&](double size) { return std::isinf(round_double(step, size, pinned)); }));
    if (step.decide(is_finite(number) && abs(number) >= limit)) raise_rounding_overflow(step);
  }
  const Float rounded = open_float(step, "round()");
  step.define(iff(is_nan(rounded), is_nan(number)) &&
              iff(is_infinite(rounded), is_infinite(number)) &&
              iff(sign_bit(rounded), sign_bit(number)));
  for (const double kept : {0.0, 1.0, 100.0}) {
    step.define(implies(places >= 0 && abs(number) <= Float(kept), abs(rounded) <= Float(kept)));
    step.define(implies(places >= 0 && abs(number) >= Float(kept), abs(rounded) >= Float(kept)));
  }
  return rounded;
}

double least_double_where(FunctionRef<bool(double)> holds) {
  // Non-negative doubles are ordered as their bits are.
  std::uint64_t low = 0;
  auto high = std::bit_cast<std::uint64_t>(std::numeric_limits<double>::infinity());
  while (low < high) {
    const std::uint64_t middle = low + (high - low) / 2;
    if (holds(std::bit_cast<double>(middle))) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return std::bit_cast<double>(low);
}

}  // namespace everypath
