#include <array>
#include <bit>
#include <cstdint>

#include "model/text/printing.h"
#include "native/arguments.h"
#include "native/modules/modules.h"
#include "term/inspect.h"

namespace everypath {
namespace {

Value bits_of_constant_float(Step& /*step*/, Arguments arguments) {
  return Int(std::bit_cast<std::int64_t>(arguments[0].as_double().value()));
}

Value constant_float_of_bits(Step& step, Arguments arguments) {
  return Value::of_double(std::bit_cast<double>(machine_int(step, arguments[0])));
}

/// Putting the digits of a number back together gives that number, which a solver is slow to see.
Value append_digit(Step& /*step*/, Arguments arguments) {
  const Int number = arguments[0].as_int();
  const Int radix = arguments[1].as_int();
  const Int digit = arguments[2].as_int();
  if (op_of(digit) == Op::kMod && same(operands_of(digit)[1], radix)) {
    const Int whole(operands_of(digit)[0]);
    const Int higher = floor_div(whole, radix);
    if (same(number, higher)) return whole;
    if (op_of(number) == Op::kMod && operands_of(number)[1].is_constant()) {
      const Int modulus(operands_of(number)[1]);
      const bool is_positive = (modulus > 0 && radix > 0).is_true();
      if (is_positive && same(number, floor_mod(higher, modulus)))
        return floor_mod(whole, modulus * radix);
    }
  }
  return number * radix + digit;
}

Value printed_number(Step& /*step*/, Arguments arguments) {
  const Value number = number_printed_as(arguments[0]);
  return number.is_bound() ? number : Value::none();
}

constexpr std::array kStructIntrinsics{
    Native{"append_digit", append_digit, 3, 3},
    Native{"printed_number", printed_number, 1, 1},
    Native{"bits_of_constant_float", bits_of_constant_float, 1, 1},
    Native{"constant_float_of_bits", constant_float_of_bits, 1, 1},
};

}  // namespace

Natives struct_intrinsics() { return kStructIntrinsics; }

}  // namespace everypath
