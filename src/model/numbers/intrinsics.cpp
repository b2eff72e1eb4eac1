#include <array>
#include <cmath>
#include <random>
#include <string>

#include "model/builtins.h"
#include "model/numbers/elementary.h"
#include "model/numbers/integers.h"
#include "model/numbers/open_values.h"
#include "model/sequences/sequence.h"
#include "support/utf8.h"
#include "term/bigint.h"

namespace everypath {
namespace {

std::string label_of(const Value& text) { return encode_utf8(constant_text(text).value()); }

Value is_constant_number(Step& /*step*/, Arguments arguments) {
  const Value& number = arguments[0];
  if (number.is(Kind::kFloat)) return Bool(number.as_double().has_value());
  return Bool(number.as_int().is_constant());
}

Value intrinsic_pin_if_small(Step& step, Arguments arguments) {
  const auto limit = static_cast<int>(arguments[1].as_int().immediate());
  return pin_if_small(step, arguments[0].as_int(), limit);
}

Value intrinsic_open_int(Step& step, Arguments arguments) {
  return open_int(step, label_of(arguments[0]));
}

Value intrinsic_open_float(Step& step, Arguments arguments) {
  return open_float(step, label_of(arguments[0]));
}

Value intrinsic_define(Step& step, Arguments arguments) {
  step.define(arguments[0].as_bool());
  return Value::none();
}

Value intrinsic_sign_bit(Step& /*step*/, Arguments arguments) {
  return sign_bit(arguments[0].as_float());
}

Value intrinsic_integer_root(Step& step, Arguments arguments) {
  return integer_root(step, arguments[0].as_int());
}

Value intrinsic_elementary(Step& step, Arguments arguments) {
  return elementary_function(step, label_of(arguments[0]), arguments[1].as_float());
}

template <double (*kFunction)(double, double)>
Value on_constant_floats(Step& /*step*/, Arguments arguments) {
  return Value::of_double(
      kFunction(arguments[0].as_double().value(), arguments[1].as_double().value()));
}

Value constant_frexp(Step& /*step*/, Arguments arguments) {
  int exponent = 0;
  const double fraction = std::frexp(arguments[0].as_double().value(), &exponent);
  return make_tuple({Value::of_double(fraction), Int(exponent)});
}

Value constant_gcd(Step& step, Arguments arguments) {
  const Int left = arguments[0].as_int();
  const Int right = arguments[1].as_int();
  constexpr double kCostInProducts = 16;
  reserve_bits(step, kCostInProducts * static_cast<double>(bit_length(min(abs(left), abs(right)))));
  return from_mpz(gcd(to_mpz(left), to_mpz(right)));
}

Value intrinsic_noise(Step& step, Arguments arguments) {
  const Int count = arguments[0].as_int();
  if (!count.is_constant()) return Int(0);
  std::mt19937_64 source(step.choices_made());
  Int number = source();
  while ((number < count).is_true() && !count.is_immediate()) {
    step.budget().tick();
    number = number * power_of_two(std::mt19937_64::word_size) + source();
  }
  return floor_mod(number, count);
}

constexpr std::array kNumberIntrinsics{
    Native{"constant_atan2", on_constant_floats<::atan2>, 2, 2},
    Native{"constant_fmod", on_constant_floats<::fmod>, 2, 2},
    Native{"constant_frexp", constant_frexp, 1, 1},
    Native{"constant_gcd", constant_gcd, 2, 2},
    Native{"constant_hypot", on_constant_floats<::hypot>, 2, 2},
    Native{"constant_nextafter", on_constant_floats<::nextafter>, 2, 2},
    Native{"constant_remainder", on_constant_floats<::remainder>, 2, 2},
    Native{"define", intrinsic_define, 1, 1},
    Native{"elementary", intrinsic_elementary, 2, 2},
    Native{"integer_root", intrinsic_integer_root, 1, 1},
    Native{"is_constant_number", is_constant_number, 1, 1},
    Native{"noise", intrinsic_noise, 1, 1},
    Native{"open_float", intrinsic_open_float, 1, 1},
    Native{"open_int", intrinsic_open_int, 1, 1},
    Native{"pin_if_small", intrinsic_pin_if_small, 2, 2},
    Native{"sign_bit", intrinsic_sign_bit, 1, 1},
};

}  // namespace

Natives number_intrinsics() { return kNumberIntrinsics; }

}  // namespace everypath
