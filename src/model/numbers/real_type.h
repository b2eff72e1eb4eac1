#pragma once

#include <optional>

#include "model/type.h"

namespace everypath {

/// What bool, int and float share: they compare with each other, and read as complex numbers.
class RealType : public Type {
 public:
  using Type::Type;

  Value truth(Step& step, const Value& self) const override;
  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override;
  Value compare(Step& step, CompareOp op, const Value& self, const Value& other) const override;
  Value field(Step& step, const Value& self, Name name) const override;

 protected:
  ~RealType() = default;
};

}  // namespace everypath
