#include <array>

#include "model/numbers/conversion.h"
#include "model/numbers/floats.h"
#include "model/numbers/open_values.h"
#include "model/numbers/real_type.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

template <Rounding kRounding>
Value float_to_int(Step& step, Arguments arguments) {
  return int_of(step, arguments[0].as_float(), kRounding);
}

Value float_is_integer(Step& step, Arguments arguments) {
  return is_whole(step, arguments[0].as_float());
}

Value float_as_integer_ratio(Step& step, Arguments arguments) {
  const Float number = arguments[0].as_float();
  if (step.decide(is_nan(number))) {
    step.raise(Error::kValueError, "cannot convert NaN to integer ratio");
  }
  if (step.decide(is_infinite(number))) {
    step.raise(Error::kOverflowError, "cannot convert Infinity to integer ratio");
  }
  if (const auto constant = number.known()) {
    const Ratio ratio = exact_ratio(*constant);
    return make_tuple({ratio.numerator, ratio.denominator});
  }
  const Int numerator = open_int(step, "as_integer_ratio()");
  const Int denominator = open_int(step, "as_integer_ratio()");
  step.define(denominator >= 1 && iff(numerator < 0, number < Float(0.0)) &&
              iff(numerator > 0, number > Float(0.0)));
  return make_tuple({numerator, denominator});
}

constexpr std::array kFloatMethods{
    Native{"__ceil__", float_to_int<Rounding::kCeil>, 1, 1, float_type},
    Native{"__floor__", float_to_int<Rounding::kFloor>, 1, 1, float_type},
    Native{"__int__", float_to_int<Rounding::kTruncate>, 1, 1, float_type},
    Native{"__trunc__", float_to_int<Rounding::kTruncate>, 1, 1, float_type},
    Native{"as_integer_ratio", float_as_integer_ratio, 1, 1, float_type},
    Native{"is_integer", float_is_integer, 1, 1, float_type},
};

class FloatType final : public RealType {
 public:
  using RealType::RealType;

  [[nodiscard]] Natives methods() const override { return kFloatMethods; }

  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.empty()) return Value::of_double(0);
    if (arguments.size() > 1) {
      step.raise(Error::kTypeError, "float expected at most 1 argument, got {}", arguments.size());
    }
    const Value& source = arguments[0];
    if (is_real(source)) return float_of_real(step, source);
    if (!source.is(Kind::kStr)) return Value::declined();
    return step.hand_over("runtime.numerals.parse_float", {source});
  }

  Value unary(Step& step, UnaryOp op, const Value& self) const override {
    if (op == UnaryOp::kInvert) return RealType::unary(step, op, self);
    return op == UnaryOp::kNegate ? -self.as_float() : self;
  }

  Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const override {
    const Value first = payload_of(step, left);
    const Value second = payload_of(step, right);
    if (!is_real(first) || !is_real(second)) return Value::not_implemented();
    return float_binary(step, op, first, second);
  }
};

constexpr FloatType kFloatType("float");

}  // namespace

const Type& float_type() { return kFloatType; }

}  // namespace everypath
