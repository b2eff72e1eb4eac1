// The special methods of built-in values, generated from the virtual functions of their types.

#include <cstddef>

#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/members.h"
#include "model/classes/special_names.h"
#include "model/operations.h"

namespace everypath {
namespace {

Value binary_slot(Step& step, const Type& owner, BinaryOp op, const Value& left,
                  const Value& right) {
  const Value plain_left = payload_of(step, left);
  const Value plain_right = payload_of(step, right);
  const bool formats =
      op == BinaryOp::kModulo && (&owner == &str_type() || &owner == &bytes_type());
  if (formats) {
    if (&behaviour_of(plain_left) != &owner) return Value::not_implemented();
    return owner.binary(step, op, plain_left, plain_right.is(Kind::kTuple) ? plain_right : right);
  }
  if (&owner == &alias_type()) return owner.binary(step, op, left, right);
  // Any bytes-like object can be added to bytes.
  if (&owner == &bytes_type() && op == BinaryOp::kAdd && plain_left.is(Kind::kBytes)) {
    return owner.binary(step, op, plain_left, right);
  }
  if (plain_left.is(Kind::kInstance) || plain_right.is(Kind::kInstance)) {
    if (&owner == &dict_view_type()) step.unsupported("this use of a dict view is not modelled");
    return Value::not_implemented();
  }
  return owner.binary(step, op, plain_left, plain_right);
}

Value in_place_slot(Step& step, const Member& member, BinaryOp op, const Value& self,
                    const Value& other) {
  if (self.is(Kind::kInstance)) {
    const Value update =
        make_method(find_member(step, *member.owner, member.name), payload_of(step, self));
    return step.hand_over("runtime.special.update_in_place", {self, update, other});
  }
  const Value plain = payload_of(step, other);
  const bool iterates = (self.is(Kind::kList) && op == BinaryOp::kAdd) || self.is(Kind::kDict);
  if (!iterates && plain.is(Kind::kInstance)) return Value::not_implemented();
  return member.owner->in_place(step, op, self, iterates ? other : plain);
}

std::optional<Value> operator_slot(Step& step, const Member& member, const Value& self,
                                   const Value& other) {
  const Type& owner = *member.owner;
  for (std::size_t at = 0; at < kComparisonNames.size(); ++at) {
    if (member.name != kComparisonNames[at].plain) continue;
    const Value plain = payload_of(step, other);
    if (plain.is(Kind::kInstance)) return Value::not_implemented();
    return owner.compare(step, static_cast<CompareOp>(at), payload_of(step, self), plain);
  }
  for (std::size_t at = 0; at < kBinaryNames.size(); ++at) {
    const auto op = static_cast<BinaryOp>(at);
    if (member.name == names_of(op).plain) return binary_slot(step, owner, op, self, other);
    if (member.name == names_of(op).reflected) return binary_slot(step, owner, op, other, self);
    if (member.name == names_of(op).in_place) return in_place_slot(step, member, op, self, other);
  }
  return std::nullopt;
}

Value get_item_slot(Step& step, const Type& owner, const Value& self, const Value& key) {
  const Value plain = payload_of(step, self);
  if (plain.is(Kind::kDict) && self.is(Kind::kInstance)) {
    const Value missing = find_in_type(step, class_of(step, self), "__missing__");
    if (missing.is_bound()) {
      return step.hand_over("runtime.special.item_or_missing",
                            {plain, key, bind_special(step, missing, self)});
    }
  }
  return owner.get_item(step, plain, key);
}

std::optional<Value> slot_without_operand(Step& step, const Member& member, const Value& self) {
  const Type& owner = *member.owner;
  if (member.name == "__bool__") return owner.truth(step, self);
  if (member.name == "__len__") return owner.length(step, self);
  if (member.name == "__iter__") return owner.iterate(step, self);
  for (std::size_t at = 0; at < kUnaryNames.size(); ++at) {
    if (member.name == kUnaryNames[at]) return owner.unary(step, static_cast<UnaryOp>(at), self);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Value> call_slot(Step& step, const Member& member, Values arguments) {
  const Type& owner = *member.owner;
  const Value self = payload_of(step, arguments[0]);
  if (arguments.size() == 1) return slot_without_operand(step, member, self);
  const Value& operand = arguments[1];
  if (arguments.size() == 2) {
    if (member.name == "__getitem__") return get_item_slot(step, owner, arguments[0], operand);
    if (member.name == "__delitem__") return owner.delete_item(step, self, operand);
    if (member.name == "__contains__") return owner.contains(step, self, operand);
    return operator_slot(step, member, arguments[0], operand);
  }
  if (arguments.size() == 3 && member.name == "__setitem__") {
    return owner.set_item(step, self, operand, arguments[2]);
  }
  return std::nullopt;
}

}  // namespace everypath
