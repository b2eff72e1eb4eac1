#include "model/numbers/integers.h"

#include <bit>
#include <climits>
#include <cstddef>
#include <cstdint>

#include "model/numbers/conversion.h"
#include "model/numbers/floats.h"
#include "model/numbers/open_values.h"
#include "term/bigint.h"

namespace everypath {
namespace {

constexpr double kMostBits = 1 << 24;
/// An operation on ints shorter than this is too quick to be worth a look at the clock.
constexpr double kQuickBits = 1 << 12;
/// Making an int of so many bits takes about as long as a step.
constexpr double kBitsOfAStep = 1 << 14;
/// Exponents and shift counts up to this are tried one by one.
constexpr int kLargestTriedExponent = 64;

double bits_in(const Int& number) {
  return number.is_constant() ? static_cast<double>(bit_length(number)) : 0;
}

Int guarded_product(Step& step, const Int& left, const Int& right) {
  if (!left.is_immediate() || !right.is_immediate()) {
    reserve_bits(step, bits_in(left) + bits_in(right));
  }
  return left * right;
}

void prepare_division(Step& step, const Int& dividend, const Int& divisor, const char* complaint) {
  if (step.decide(divisor == 0)) step.raise(Error::kZeroDivisionError, "{}", complaint);
  if (!dividend.is_immediate() && bits_in(dividend) > kQuickBits) step.budget().check();
}

/// Square and multiply, for a constant exponent.
Int repeated_product(const Int& base, const Int& exponent,
                     FunctionRef<Int(const Int&, const Int&)> times) {
  const mpz_class digits = to_mpz(exponent);
  Int result = 1;
  for (std::size_t bit = bit_length(exponent); bit-- > 0;) {
    result = times(result, result);
    if (mpz_tstbit(digits.get_mpz_t(), bit) != 0) result = times(result, base);
  }
  return result;
}

/// The power of -1, 0 or 1.
Int power_of_unit(const Int& base, const Int& exponent) {
  return select(exponent == 0, Int(1), select(floor_mod(exponent, 2) == 0, abs(base), base));
}

Int open_power(Step& step, const Int& base, const Int& exponent) {
  const Int power = open_int(step, "**");
  const Bool is_negative = base < 0 && floor_mod(exponent, 2) == 1;
  step.define(
      select(abs(base) <= 1 || exponent == 0, power == power_of_unit(base, exponent),
             abs(power) > exponent && abs(power) >= abs(base) && iff(power < 0, is_negative)));
  if (base.is_constant()) step.define(implies(exponent > 0, floor_mod(power, base) == 0));
  return power;
}

Int modular_inverse(Step& step, const Int& number, const Int& modulus) {
  const mpz_class ring = abs(to_mpz(step.enumerate(modulus)));
  const mpz_class residue = to_mpz(step.enumerate(floor_mod(number, from_mpz(ring))));
  reserve_bits(step, bits_in(modulus) * 16);  // an inverse costs about so many products
  mpz_class inverse;
  if (ring != 1 && mpz_invert(inverse.get_mpz_t(), residue.get_mpz_t(), ring.get_mpz_t()) == 0) {
    step.raise(Error::kValueError, "base is not invertible for the given modulus");
  }
  return from_mpz(inverse);
}

Int shift_count(Step& step, const Int& count) {
  if (step.decide(count < 0)) step.raise(Error::kValueError, "negative shift count");
  return count;
}

Int shifted_left(Step& step, const Int& number, const Int& count) {
  if ((number == 0).is_true()) return 0;
  return guarded_product(step, number, int_power(step, 2, count));
}

Int shifted_right(Step& step, const Int& number, const Int& count) {
  if (number.is_constant() && step.decide(count >= Int(bit_length(number)))) {
    return select(number < 0, Int(-1), Int(0));
  }
  return floor_div(number, int_power(step, 2, count));
}

/// Whether all the bits of `low` lie below those of `high`.
bool lies_below(Step& step, const Int& low, const Int& high) {
  const Interval range = step.bounds(low);
  if (!range.is_at_least(0) || !range.upper) return false;
  const auto width =
      static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(*range.upper)));
  return same(floor_mod(high, power_of_two(width)), Int(0));
}

/// Fields that are packed into one int add up, which a solver finds far easier than bits.
bool share_no_bit(Step& step, const Int& left, const Int& right) {
  return !left.is_constant() && !right.is_constant() &&
         (lies_below(step, left, right) || lies_below(step, right, left));
}

/// The quotient rounded toward zero.
Int truncated_quotient(const Int& dividend, const Int& divisor) {
  return select(iff(dividend < 0, divisor < 0), floor_div(dividend, divisor),
                -floor_div(-dividend, divisor));
}

}  // namespace

Value int_binary(Step& step, BinaryOp op, const Int& left, const Int& right) {
  switch (op) {
    case BinaryOp::kAdd:
      return left + right;
    case BinaryOp::kSubtract:
      return left - right;
    case BinaryOp::kMultiply:
      return guarded_product(step, left, right);
    case BinaryOp::kDivide:
      return true_quotient(step, left, right);
    case BinaryOp::kFloorDivide:
      prepare_division(step, left, right, "integer division or modulo by zero");
      return floor_div(left, right);
    case BinaryOp::kModulo:
      prepare_division(step, left, right, "integer modulo by zero");
      return floor_mod(left, right);
    case BinaryOp::kTruncateDivide:
      prepare_division(step, left, right, "division by zero");
      return truncated_quotient(left, right);
    case BinaryOp::kPower: {
      if (step.decide(right >= 0)) return int_power(step, left, right);
      const Float base = float_of(step, left);
      return float_power(step, base, float_of(step, right));
    }
    case BinaryOp::kShiftLeft:
      return shifted_left(step, left, shift_count(step, right));
    case BinaryOp::kShiftRight:
      return shifted_right(step, left, shift_count(step, right));
    case BinaryOp::kBitOr:
      return share_no_bit(step, left, right) ? left + right : bit_or(left, right);
    case BinaryOp::kBitXor:
      return share_no_bit(step, left, right) ? left + right : bit_xor(left, right);
    case BinaryOp::kBitAnd:
      return bit_and(left, right);
    case BinaryOp::kMatrixMultiply:
      break;
  }
  return Value::not_implemented();
}

Int int_power(Step& step, const Int& base, const Int& exponent) {
  if (base.is_constant() && (abs(base) <= 1).is_true()) return power_of_unit(base, exponent);
  const Int count = pin_if_small(step, exponent, kLargestTriedExponent);
  if (!count.is_constant()) return open_power(step, base, count);
  const bool is_long = (count > kLargestTriedExponent).is_true();
  const Int factor = is_long ? pin_if_narrow(step, base) : base;
  if (!factor.is_constant()) {
    if (is_long) return open_power(step, factor, count);
    return repeated_product(factor, count, [](const Int& a, const Int& b) { return a * b; });
  }
  if ((abs(factor) <= 1).is_true()) return power_of_unit(factor, count);
  reserve_bits(step, (bits_in(factor) - 1) * *to_float(count).known());
  if (same(factor, Int(2))) return power_of_two(static_cast<std::size_t>(count.immediate()));
  return repeated_product(factor, count,
                          [&](const Int& a, const Int& b) { return guarded_product(step, a, b); });
}

Int modular_power(Step& step, const Int& base, const Int& exponent, const Int& modulus) {
  if (step.decide(modulus == 0)) step.raise(Error::kValueError, "pow() 3rd argument cannot be 0");
  if (step.decide(exponent < 0)) {
    return modular_power(step, modular_inverse(step, base, modulus), -exponent, modulus);
  }
  const Int count = pin_if_small(step, exponent, kLargestTriedExponent);
  if (!count.is_constant()) return floor_mod(open_int(step, "pow()"), modulus);
  const auto times = [&](const Int& left, const Int& right) {
    step.budget().tick();
    return floor_mod(guarded_product(step, left, right), modulus);
  };
  return floor_mod(repeated_product(floor_mod(base, modulus), count, times), modulus);
}

Int nearest_quotient(const Int& dividend, const Int& divisor) {
  const Int below = floor_div(dividend, divisor);
  const Int twice_rest = 2 * floor_mod(dividend, divisor);
  return below +
         to_int(twice_rest > divisor || (twice_rest == divisor && floor_mod(below, 2) == 1));
}

Int integer_root(Step& step, const Int& number) {
  const Int pinned = pin_if_narrow(step, number);
  if (pinned.is_constant()) {
    reserve_bits(step, bits_in(pinned));
    return from_mpz(sqrt(to_mpz(pinned)));
  }
  const Int root(step.fresh(Sort::kInt, "the integer square root"));
  step.define(implies(number >= 0, 0 <= root && root <= number && root * root <= number &&
                                       number < (root + 1) * (root + 1)));
  return root;
}

void reserve_bits(Step& step, double bits) {
  if (bits <= kQuickBits) return;
  step.budget().check();
  step.budget().reserve(bits / CHAR_BIT);
  if (bits > kMostBits) step.cut(fmt::format("an int has more than {} bits", kMostBits));
  step.add_work(static_cast<std::uint64_t>(bits / kBitsOfAStep));
}

}  // namespace everypath
