#include "model/numbers/conversion.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "model/numbers/floats.h"
#include "model/numbers/integers.h"
#include "model/numbers/open_values.h"
#include "term/bigint.h"
#include "term/inspect.h"

namespace everypath {
namespace {

using Limits = std::numeric_limits<double>;

/// Every int of at most this magnitude is a double.
constexpr std::int64_t kExactInts = std::int64_t{1} << Limits::digits;

/// The least magnitude that rounds to an infinity.
Int overflow_threshold() {
  return power_of_two(Limits::max_exponent) -
         power_of_two(Limits::max_exponent - Limits::digits - 1);
}

Bool within(const Int& number, const Int& magnitude) {
  return -magnitude <= number && number <= magnitude;
}

template <typename Number>
Bool apply_comparison(CompareOp op, const Number& left, const Number& right) {
  switch (op) {
    case CompareOp::kEqual:
      return left == right;
    case CompareOp::kNotEqual:
      return left != right;
    case CompareOp::kLess:
      return left < right;
    case CompareOp::kLessEqual:
      return left <= right;
    case CompareOp::kGreater:
      return left > right;
    case CompareOp::kGreaterEqual:
      break;
  }
  return left >= right;
}

/// The int that a float was converted from, or that a constant equals.
std::optional<Int> integer_behind(const Term& number) {
  if (op_of(number) == Op::kToFloat) return Int(operands_of(number)[0]);
  const std::optional<double> constant = Float(number).known();
  if (!constant || !std::isfinite(*constant) || std::trunc(*constant) != *constant) return {};
  return round_to_int(Float(number), Rounding::kTruncate);
}

/// The two ints that `number` is the rounded quotient of, where both are doubles themselves.
/// Rounding then never takes the quotient to or past an int, so that questions about ints can be
/// asked of the exact quotient, which a solver finds far easier.
std::optional<Ratio> ratio_behind(Step& step, const Float& number) {
  if (number.is_constant()) return std::nullopt;
  const bool is_quotient = op_of(number) == Op::kFloatDivide;
  const auto numerator = integer_behind(is_quotient ? operands_of(number)[0] : number);
  const auto denominator = is_quotient ? integer_behind(operands_of(number)[1]) : Int(1);
  if (!numerator || !denominator) return std::nullopt;
  if (!step.decide(within(*numerator, kExactInts) && within(*denominator, kExactInts) &&
                   *denominator != 0)) {
    return std::nullopt;
  }
  return Ratio{*numerator, *denominator};
}

/// The int whose square root `number` is, where rounding cannot take that root to an int.
std::optional<Int> radicand_behind(Step& step, const Float& number) {
  if (op_of(number) != Op::kFloatSqrt) return std::nullopt;
  auto radicand = integer_behind(operands_of(number)[0]);
  if (!radicand || !step.decide(0 <= *radicand && *radicand <= kExactInts / 2)) return std::nullopt;
  return radicand;
}

/// The ints on either side of a finite number. They are equal if it is whole.
struct Bracket {
  Int floor;
  Int ceiling;
};

std::optional<Bracket> bracket_in_ints(Step& step, const Float& number) {
  if (const auto ratio = ratio_behind(step, number)) {
    return Bracket{floor_div(ratio->numerator, ratio->denominator),
                   -floor_div(-ratio->numerator, ratio->denominator)};
  }
  if (const auto radicand = radicand_behind(step, number)) {
    const Int root = integer_root(step, *radicand);
    return Bracket{root, root + to_int(root * root != *radicand)};
  }
  return std::nullopt;
}

/// How a float lies relative to an int. None holds of a NaN.
struct Ordering {
  Bool below;
  Bool equal;
  Bool above;
};

Ordering order_by_bracket(const Bracket& number, const Int& pivot) {
  return {number.floor < pivot, number.floor == pivot && number.ceiling == pivot,
          number.ceiling > pivot};
}

Ordering order_against_int(Step& step, const Float& number, const Int& integer) {
  if (const auto bracket = bracket_in_ints(step, number))
    return order_by_bracket(*bracket, integer);
  if (!number.is_constant()) {
    const Int pivot = pin_if_narrow(step, integer);
    const Float rounded = to_float(pivot);
    if (pivot.is_constant() && std::isfinite(*rounded.known())) {
      const Int error = round_to_int(rounded, Rounding::kTruncate) - pivot;
      const Bool ties = number == rounded;
      return {number < rounded || (ties && error < 0), ties && error == 0,
              number > rounded || (ties && error > 0)};
    }
    if (step.entails(within(pivot, kExactInts))) {
      return {number<rounded, number == rounded, number> rounded};
    }
  }
  const Ordering finite = order_by_bracket(
      {round_to_int(number, Rounding::kFloor), round_to_int(number, Rounding::kCeil)}, integer);
  return {select(is_finite(number), finite.below, number < Float(0.0)),
          is_finite(number) && finite.equal,
          select(is_finite(number), finite.above, number > Float(0.0))};
}

Bool satisfies(const Ordering& ordering, CompareOp op) {
  switch (op) {
    case CompareOp::kEqual:
      return ordering.equal;
    case CompareOp::kNotEqual:
      return !ordering.equal;
    case CompareOp::kLess:
      return ordering.below;
    case CompareOp::kLessEqual:
      return ordering.below || ordering.equal;
    case CompareOp::kGreater:
      return ordering.above;
    case CompareOp::kGreaterEqual:
      break;
  }
  return ordering.above || ordering.equal;
}

/// The int that a bool, an int or a whole constant float equals, if that is a double too.
std::optional<Int> small_whole_constant(const Value& number) {
  if (!number.is(Kind::kFloat) && !number.as_int().is_constant()) return std::nullopt;
  if (number.is(Kind::kFloat) && !number.as_double()) return std::nullopt;
  auto whole = number.is(Kind::kFloat) ? integer_behind(number.as_float()) : number.as_int();
  return whole && within(*whole, kExactInts).is_true() ? whole : std::nullopt;
}

Bool compare_float(Step& step, CompareOp op, const Float& number, const Value& other) {
  if (const auto whole = small_whole_constant(other)) {
    // A converted int needs no help to compare with a constant.
    const auto bracket =
        op_of(number) == Op::kToFloat ? std::nullopt : bracket_in_ints(step, number);
    if (bracket) return satisfies(order_by_bracket(*bracket, *whole), op);
    return apply_comparison(op, number, to_float(*whole));
  }
  if (other.is(Kind::kFloat)) return apply_comparison(op, number, other.as_float());
  return satisfies(order_against_int(step, number, other.as_int()), op);
}

Float open_quotient(Step& step, const Int& dividend, const Int& divisor) {
  const Float quotient = open_float(step, "dividing ints beyond 2**53");
  step.define(is_finite(quotient) && iff(sign_bit(quotient), !iff(dividend < 0, divisor < 0)) &&
              implies(dividend == 0, quotient == Float(0.0)) &&
              implies(abs(dividend) <= abs(divisor), abs(quotient) <= Float(1.0)) &&
              implies(abs(dividend) >= abs(divisor), abs(quotient) >= Float(1.0)));
  return quotient;
}

}  // namespace

Float float_of(Step& step, const Int& number) {
  const Int pinned = pin_if_narrow(step, number);
  if (!pinned.is_immediate() && !step.decide(within(pinned, overflow_threshold() - 1))) {
    step.raise(Error::kOverflowError, "int too large to convert to float");
  }
  return to_float(pinned);
}

Float float_of_real(Step& step, const Value& number) {
  if (number.is(Kind::kFloat)) return number.as_float();
  if (number.is(Kind::kBool)) return select(number.as_bool(), Float(1.0), Float(0.0));
  return float_of(step, number.as_int());
}

Int int_of(Step& step, const Float& number, Rounding rounding) {
  if (rounding == Rounding::kNearestEven) {
    // Halves are doubles only below half the limit.
    const auto ratio = ratio_behind(step, number);
    if (ratio && step.decide(within(ratio->numerator, kExactInts / 2))) {
      return nearest_quotient(select(ratio->denominator < 0, -ratio->numerator, ratio->numerator),
                              abs(ratio->denominator));
    }
  } else if (const auto bracket = bracket_in_ints(step, number)) {
    const Bool rounds_up =
        rounding == Rounding::kTruncate ? bracket->floor < 0 : Bool(rounding == Rounding::kCeil);
    return select(rounds_up, bracket->ceiling, bracket->floor);
  }
  if (step.decide(is_nan(number))) {
    step.raise(Error::kValueError, "cannot convert float NaN to integer");
  }
  if (step.decide(is_infinite(number))) {
    step.raise(Error::kOverflowError, "cannot convert float infinity to integer");
  }
  return round_to_int(number, rounding);
}

Float true_quotient(Step& step, const Int& dividend, const Int& divisor) {
  if (step.decide(divisor == 0)) step.raise(Error::kZeroDivisionError, "division by zero");
  const Int top = pin_if_narrow(step, dividend);
  const Int bottom = pin_if_narrow(step, divisor);
  if (step.decide(within(top, kExactInts) && within(bottom, kExactInts))) {
    return to_float(top) / to_float(bottom);
  }
  if (step.decide(abs(top) >= overflow_threshold() * abs(bottom))) {
    step.raise(Error::kOverflowError, "integer division result too large for a float");
  }
  if (top.is_constant() && bottom.is_constant()) {
    step.budget().check();
    return Float(nearest_to_ratio({top, bottom}));
  }
  return open_quotient(step, top, bottom);
}

Bool compare_reals(Step& step, CompareOp op, const Value& left, const Value& right) {
  if (left.is(Kind::kBool) && right.is(Kind::kBool) && op == CompareOp::kEqual) {
    return iff(left.as_bool(), right.as_bool());
  }
  if (left.is_integral() && right.is_integral()) {
    return apply_comparison(op, left.as_int(), right.as_int());
  }
  if (!left.is(Kind::kFloat)) {
    return compare_float(step, mirrored(op), right.as_float(), left);
  }
  if (right.is(Kind::kFloat) && left.as_double() && right.as_double()) {
    return apply_comparison(op, *left.as_double(), *right.as_double());
  }
  return compare_float(step, op, left.as_float(), right);
}

Bool is_whole(Step& step, const Float& number) {
  if (op_of(number) == Op::kToFloat) return is_finite(number);
  if (const auto bracket = bracket_in_ints(step, number)) return bracket->floor == bracket->ceiling;
  // From 2**52 on every double is whole, so adding that much rounds to a whole number.
  const Float coarse = to_float(kExactInts / 2);
  const Float magnitude = abs(number);
  return is_finite(number) && (magnitude >= coarse || magnitude + coarse - coarse == magnitude);
}

Ratio exact_ratio(double number) {
  const mpq_class ratio(number);
  return {from_mpz(ratio.get_num()), from_mpz(ratio.get_den())};
}

double nearest_to_ratio(const Ratio& ratio) {
  const double sign = iff(ratio.numerator < 0, ratio.denominator < 0).is_true() ? 1 : -1;
  const Int top = abs(ratio.numerator);
  const Int bottom = abs(ratio.denominator);
  const auto scaled_by = [&](std::int64_t exponent) -> Ratio {
    const Int scale = power_of_two(static_cast<std::size_t>(std::abs(exponent)));
    return exponent < 0 ? Ratio{top * scale, bottom} : Ratio{top, bottom * scale};
  };
  // The quotient lies in [2 ** (exponent - 1), 2 ** exponent).
  auto exponent =
      static_cast<std::int64_t>(bit_length(top)) - static_cast<std::int64_t>(bit_length(bottom));
  if (exponent > Limits::max_exponent) return sign * Limits::infinity();
  if (const Ratio near_one = scaled_by(exponent);
      (near_one.numerator >= near_one.denominator).is_true()) {
    ++exponent;
  }
  const auto last_place = std::max<std::int64_t>(exponent, Limits::min_exponent) - Limits::digits;
  const Ratio in_units = scaled_by(last_place);
  const Int units = nearest_quotient(in_units.numerator, in_units.denominator);
  return sign * std::ldexp(static_cast<double>(units.immediate()), static_cast<int>(last_place));
}

}  // namespace everypath
