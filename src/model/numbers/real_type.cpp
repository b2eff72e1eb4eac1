#include "model/numbers/real_type.h"

#include "model/numbers/conversion.h"
#include "model/operations.h"

namespace everypath {

Value RealType::truth(Step& step, const Value& self) const {
  if (self.is(Kind::kBool)) return self;
  return compare_reals(step, CompareOp::kNotEqual, self, Int(0));
}

std::optional<Bool> RealType::equals(Step& step, const Value& self, const Value& other) const {
  return is_real(other) ? compare_reals(step, CompareOp::kEqual, self, other) : Bool(false);
}

Value RealType::compare(Step& step, CompareOp op, const Value& self, const Value& other) const {
  const Value number = payload_of(step, other);
  if (!is_real(number)) return Value::not_implemented();
  return compare_reals(step, op, self, number);
}

Value RealType::field(Step& /*step*/, const Value& self, Name name) const {
  if (self.is(Kind::kFloat)) {
    if (name == "real") return self;
    return name == "imag" ? Value::of_double(0) : Value();
  }
  if (name == "real" || name == "numerator") return self.as_int();
  if (name == "imag") return Int(0);
  return name == "denominator" ? Value(Int(1)) : Value();
}

}  // namespace everypath
