#pragma once

#include <optional>

#include "model/type.h"

namespace everypath {

/// Turns each operation on an instance or a class into a call of a special method of its type.
/// The operators run the whole protocol, so they never give `NotImplemented`.
class SpecialMethods : public Type {
 public:
  using Type::Type;

  Value truth(Step& step, const Value& self) const override;
  Value length(Step& step, const Value& self) const override;
  Value contains(Step& step, const Value& self, const Value& item) const override;
  Value get_item(Step& step, const Value& self, const Value& key) const override;
  Value set_item(Step& step, const Value& self, const Value& key, const Value& item) const override;
  Value delete_item(Step& step, const Value& self, const Value& key) const override;
  Value iterate(Step& step, const Value& self) const override;
  Value next(Step& step, const Value& self) const override;
  Value unary(Step& step, UnaryOp op, const Value& self) const override;

  Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const override;
  Value in_place(Step& step, BinaryOp op, const Value& self, const Value& other) const override;
  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override;
  Value compare(Step& step, CompareOp op, const Value& self, const Value& other) const override;

 protected:
  ~SpecialMethods() = default;
};

/// The special method of that name in the type of `self`, unbound; unbound itself if there is none.
Value find_special(Step& step, const Value& self, Name name);

}  // namespace everypath
