#include <array>
#include <cstddef>
#include <optional>

#include "model/numbers/conversion.h"
#include "model/numbers/integers.h"
#include "model/numbers/open_values.h"
#include "model/numbers/real_type.h"
#include "model/operations.h"
#include "term/bigint.h"

namespace everypath {
namespace {

constexpr std::size_t kWordBits = 64;

/// How many bits are enough for a symbolic magnitude, on the paths where a machine word is.
std::optional<std::size_t> bits_to_inspect(Step& step, const Int& magnitude) {
  if (const auto most = step.bounds(magnitude).upper) return bit_length(Int(*most));
  if (step.decide(magnitude < power_of_two(kWordBits))) return kWordBits;
  return std::nullopt;
}

/// The sum of `term(2 ** k)` over the bits of a symbolic magnitude.
Int sum_over_bits(Step& step, const Int& magnitude, FunctionRef<Int(const Int&)> term) {
  const std::optional<std::size_t> bits = bits_to_inspect(step, magnitude);
  Int total;
  for (std::size_t bit = 0; bit < bits.value_or(kWordBits); ++bit)
    total = total + term(power_of_two(bit));
  if (bits) return total;
  const Int beyond = open_int(step, "counting the bits of a huge int");
  step.define(beyond >= 1);
  return total + beyond;
}

Value int_bit_length(Step& step, Arguments arguments) {
  const Int magnitude = abs(step.settle(arguments[0].as_int()));
  if (magnitude.is_constant()) return Int(bit_length(magnitude));
  return sum_over_bits(step, magnitude, [&](const Int& bit) { return to_int(magnitude >= bit); });
}

Value int_bit_count(Step& step, Arguments arguments) {
  const Int magnitude = abs(step.settle(arguments[0].as_int()));
  if (magnitude.is_constant()) return Int(mpz_popcount(to_mpz(magnitude).get_mpz_t()));
  return sum_over_bits(step, magnitude,
                       [&](const Int& bit) { return floor_mod(floor_div(magnitude, bit), 2); });
}

constexpr std::array kIntMethods{
    Native{"bit_length", int_bit_length, 1, 1, int_type},
    Native{"bit_count", int_bit_count, 1, 1, int_type},
};

class IntType : public RealType {
 public:
  using RealType::RealType;

  [[nodiscard]] Natives methods() const override { return kIntMethods; }

  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.empty()) return Int(0);
    if (arguments.size() > 1) return Value::declined();
    const Value& source = arguments[0];
    if (source.is_integral()) return source.as_int();
    if (source.is(Kind::kFloat)) return int_of(step, source.as_float(), Rounding::kTruncate);
    if (!source.is(Kind::kStr)) return Value::declined();
    return step.hand_over("runtime.numerals.parse_int", {source, Int(10)});
  }

  Value unary(Step& /*step*/, UnaryOp op, const Value& self) const override {
    if (op == UnaryOp::kPlus) return self.as_int();
    return op == UnaryOp::kNegate ? -self.as_int() : -self.as_int() - 1;
  }

  Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const override {
    if (left.is_integral() && right.is_integral()) {
      return int_binary(step, op, left.as_int(), right.as_int());
    }
    const Value first = payload_of(step, left);
    const Value second = payload_of(step, right);
    if (!first.is_integral() || !second.is_integral()) return Value::not_implemented();
    return int_binary(step, op, first.as_int(), second.as_int());
  }
};

class BoolType final : public IntType {
 public:
  using IntType::IntType;

  [[nodiscard]] const Type* base() const override { return &int_type(); }
  [[nodiscard]] Natives methods() const override { return {}; }

  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.size() > 1) {
      step.raise(Error::kTypeError, "bool expected at most 1 argument, got {}", arguments.size());
    }
    return arguments.empty() ? Bool(false) : behaviour_of(arguments[0]).truth(step, arguments[0]);
  }

  Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const override {
    if (left.is(Kind::kBool) && right.is(Kind::kBool)) {
      if (op == BinaryOp::kBitAnd) return left.as_bool() && right.as_bool();
      if (op == BinaryOp::kBitOr) return left.as_bool() || right.as_bool();
      if (op == BinaryOp::kBitXor) return !iff(left.as_bool(), right.as_bool());
    }
    return IntType::binary(step, op, left, right);
  }
};

constexpr IntType kIntType("int");
constexpr BoolType kBoolType("bool");

}  // namespace

const Type& int_type() { return kIntType; }
const Type& bool_type() { return kBoolType; }

}  // namespace everypath
