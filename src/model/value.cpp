#include "model/value.h"

namespace everypath {

Value::Value(Float number) {
  const std::optional<double> constant = number.known();
  *this = constant ? of_double(*constant) : Value(Kind::kFloat, std::move(number));
}

Float Value::as_float() const {
  const std::optional<double> constant = as_double();
  return constant ? Float(*constant) : Float(Term::copy_bits(bits_));
}

}  // namespace everypath
