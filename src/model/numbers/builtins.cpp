#include "model/builtins.h"

#include <array>

#include "model/numbers/conversion.h"
#include "model/numbers/floats.h"
#include "model/numbers/integers.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

Value builtin_abs(Step& /*step*/, Arguments arguments) {
  const Value& number = arguments[0];
  if (number.is_integral()) return abs(number.as_int());
  return number.is(Kind::kFloat) ? abs(number.as_float()) : Value::declined();
}

Value builtin_divmod(Step& step, Arguments arguments) {
  const Value& left = arguments[0];
  const Value& right = arguments[1];
  if (!is_real(left) || !is_real(right)) return Value::declined();
  const Value quotient = binary(step, BinaryOp::kFloorDivide, left, right);
  return make_tuple({quotient, binary(step, BinaryOp::kModulo, left, right)});
}

Value builtin_pow(Step& step, Arguments arguments) {
  const Value& base = arguments[0];
  const Value& exponent = arguments[1];
  const Value modulus = arguments.optional(2);
  if (!modulus.is_bound() || modulus.is_none()) {
    return binary(step, BinaryOp::kPower, base, exponent);
  }
  if (!base.is_integral() || !exponent.is_integral() || !modulus.is_integral()) {
    return Value::declined();
  }
  return modular_power(step, base.as_int(), exponent.as_int(), modulus.as_int());
}

Int round_int(Step& step, const Int& number, const Int& places) {
  if (step.decide(places >= 0)) return number;
  const Int unit = int_power(step, 10, -places);
  return nearest_quotient(number, unit) * unit;
}

Value builtin_round(Step& step, Arguments arguments) {
  const Value& number = arguments[0];
  const Value places = arguments.optional(1);
  if (!is_real(number)) return Value::declined();
  if (!places.is_bound() || places.is_none()) {
    if (number.is_integral()) return number.as_int();
    return int_of(step, number.as_float(), Rounding::kNearestEven);
  }
  if (!places.is_integral()) return Value::declined();
  if (number.is_integral()) return round_int(step, number.as_int(), places.as_int());
  return round_to_places(step, number.as_float(), places.as_int());
}

constexpr std::array kNumberBuiltins{
    Native{"abs", builtin_abs, 1, 1},
    Native{"divmod", builtin_divmod, 2, 2},
    Native{"pow", builtin_pow, 2, 3},
    Native{"round", builtin_round, 1, 2},
};

}  // namespace

Natives number_builtins() { return kNumberBuiltins; }

}  // namespace everypath
