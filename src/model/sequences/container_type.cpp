#include "model/sequences/container_type.h"

#include <cstdint>
#include <string>

#include "model/cursor.h"
#include "model/operations.h"
#include "model/sequences/folds.h"
#include "model/sequences/indexing.h"
#include "model/sequences/sequence_operations.h"
#include "model/sequences/views.h"
#include "model/text/constant_repr.h"

namespace everypath {
namespace {

Name comparison_in_prelude(CompareOp op) {
  switch (op) {
    case CompareOp::kEqual:
      return "runtime.sequences.equal";
    case CompareOp::kNotEqual:
      return "runtime.sequences.not_equal";
    case CompareOp::kLess:
      return "runtime.sequences.less";
    case CompareOp::kLessEqual:
      return "runtime.sequences.less_equal";
    case CompareOp::kGreater:
      return "runtime.sequences.greater";
    default:
      return "runtime.sequences.greater_equal";
  }
}

/// Unlike the bound of a slice, that of `index` may not be None.
Int search_bound(Step& step, const Value& bound, const Int& size, const Int& otherwise) {
  if (bound.is_bound() && !is_index(step, bound)) {
    step.raise(Error::kTypeError, "slice indices must be integers or have an __index__ method");
  }
  return clamp_bound(step, bound, size, otherwise);
}

/// How a message names an item, without forking over what a symbol could be.
std::string mention_of(const Value& item) {
  if (item.is(Kind::kInt)) {
    if (const auto number = item.as_int().small()) return std::to_string(*number);
  } else if (item.is(Kind::kStr)) {
    if (const auto text = constant_text(item)) return repr_of_text(*text);
  }
  return "x";
}

}  // namespace

Value ContainerType::make(Step& step, const Sequence& items) const {
  return kind_ == Kind::kList ? make_list(step, items) : make_sequence(kind_, items);
}

bool ContainerType::is_repeat_count(Step& step, const Value& value) {
  return is_index(step, value) && !defines_method(step, value, "__rmul__");
}

Value ContainerType::truth(Step& step, const Value& self) const {
  return items_of(step, self).size() > 0;
}

Value ContainerType::length(Step& step, const Value& self) const {
  return step.settle(items_of(step, self).size());
}

Value ContainerType::contains(Step& step, const Value& self, const Value& item) const {
  if (const auto found = sequence_contains(step, items_of(step, self), item)) return *found;
  return step.hand_over("runtime.sequences.contains", {self, item});
}

Value ContainerType::get_item(Step& step, const Value& self, const Value& key) const {
  return subscript_of(step, self, key);
}

Value ContainerType::binary(Step& step, BinaryOp op, const Value& left, const Value& right) const {
  if (op == BinaryOp::kAdd && !defines_method(step, right, "__radd__")) {
    const Value head = payload_of(step, left);
    const Value tail = payload_of(step, right);
    if (head.is(kind_) && tail.is(kind_)) {
      const Sequence first = items_of(step, head);
      const Sequence second = items_of(step, tail);
      reserve_for_join(step, first, second);
      return make(step, join(first, second));
    }
  } else if (op == BinaryOp::kMultiply) {
    const Value& repeated = left.is(kind_) ? left : right;
    const Value& times = left.is(kind_) ? right : left;
    if (repeated.is(kind_) && is_repeat_count(step, times)) {
      const Int count = as_index(step, times);
      if (kind_ == Kind::kTuple && (count == 1).is_true()) return repeated;
      return make(step, repetition(step, items_of(step, repeated), count));
    }
  }
  return Value::not_implemented();
}

std::optional<Bool> ContainerType::equals(Step& step, const Value& self, const Value& other) const {
  if (!other.is(kind_)) return false;
  return sequences_equal(step, items_of(step, self), items_of(step, other));
}

Value ContainerType::compare(Step& step, CompareOp op, const Value& self,
                             const Value& other) const {
  const Value peer = payload_of(step, other);
  if (!peer.is(kind_)) return Value::not_implemented();
  if (auto result = compare_sequences(step, op, items_of(step, self), items_of(step, peer))) {
    return *result;
  }
  return step.hand_over(comparison_in_prelude(op), {self, peer});
}

Value ContainerType::iterate(Step& step, const Value& self) const {
  return make_sequence_cursor(step, self);
}

Value ContainerType::count(Step& step, Arguments arguments) {
  if (auto total = sequence_count(step, items_of(step, arguments[0]), arguments[1])) return *total;
  return step.hand_over("runtime.sequences.count", {arguments[0], arguments[1]});
}

Value ContainerType::index(Step& step, Arguments arguments) {
  const Value& self = arguments[0];
  const Value& wanted = arguments[1];
  const Sequence items = items_of(step, self);
  const Int low = search_bound(step, arguments.optional(2), items.size(), 0);
  const Int high = search_bound(step, arguments.optional(3), items.size(), items.size());
  const std::optional<Occurrence> occurrence = find_item(step, items, wanted, low, high);
  if (!occurrence) return step.hand_over("runtime.sequences.index", {self, wanted, low, high});
  if (occurrence->is_found) return occurrence->index;
  if (self.is(Kind::kTuple)) step.raise(Error::kValueError, "tuple.index(x): x not in tuple");
  step.raise(Error::kValueError, "{} is not in list", mention_of(wanted));
}

std::optional<Occurrence> find_item(Step& step, const Sequence& items, const Value& wanted,
                                    const Int& low, const Int& high) {
  const auto matches = [&](const Int& at) { return equal_items(step, items.at(step, at), wanted); };
  const std::optional<Bool> absent =
      every_index(step, step.settle(low), step.settle(high), [&](const Int& at) {
        const std::optional<Bool> match = matches(at);
        return match ? std::optional(!*match) : std::nullopt;
      });
  if (!absent) return std::nullopt;
  if (step.decide(*absent)) return Occurrence{};
  const std::optional<Int> first = first_index(step, low, high, matches);
  return first ? std::optional(Occurrence{true, *first}) : std::nullopt;
}

}  // namespace everypath
