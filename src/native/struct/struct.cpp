#include "native/struct/struct.h"

#include <array>
#include <bit>
#include <cstdint>

#include "native/arguments.h"

namespace everypath {
namespace {

Value bits_of_constant_float(Step& /*step*/, Arguments arguments) {
  return Int(std::bit_cast<std::int64_t>(arguments[0].as_double().value()));
}

Value constant_float_of_bits(Step& step, Arguments arguments) {
  return Value::of_double(std::bit_cast<double>(machine_int(step, arguments[0])));
}

constexpr std::array kStructIntrinsics{
    Native{"bits_of_constant_float", bits_of_constant_float, 1, 1},
    Native{"constant_float_of_bits", constant_float_of_bits, 1, 1},
};

}  // namespace

Natives struct_intrinsics() { return kStructIntrinsics; }

}  // namespace everypath
