#include "model/classes/constancy.h"

#include <algorithm>

#include "model/symbolic/shape.h"
#include "model/tables/hash_table.h"

namespace everypath {
namespace {

bool is_constant_shape(const ShapeRef& shape) {
  if (shape->form == Shape::Form::kConstant) return true;
  return (shape->kind < Kind::kList || shape->kind == Kind::kFrozenSet) &&
         std::ranges::all_of(shape->parts, is_constant_shape);
}

bool is_constant_value(Step& step, const Value& value) {
  if (value.kind() <= Kind::kBytes) return true;
  const ShapeRef shape = shape_like(step, value);
  return shape && is_constant_shape(shape);
}

}  // namespace

bool holds_only_constants(Step& step, const Value& container) {
  if (container.is(Kind::kTuple) || container.is(Kind::kList)) {
    const ShapeRef shape = shape_like(step, container);
    return shape && std::ranges::all_of(shape->parts, is_constant_shape);
  }
  const auto& table = step.read<HashTable>(container);
  bool is_constant =
      !table.symbolic() ||
      std::ranges::all_of(table.symbolic()->origin().shape().parts, is_constant_shape);
  table.for_each_value(
      [&](const Value& held) { is_constant = is_constant && is_constant_value(step, held); });
  return is_constant;
}

bool may_hold_objects(Step& step, const Value& container) {
  const auto has_objects = [](const Shape& shape) {
    bool is_found = false;
    shape.for_each_part([&](const Shape& part) { is_found = is_found || part.is_object(); });
    return is_found;
  };
  if (container.is(Kind::kTuple) || container.is(Kind::kList)) {
    const ShapeRef shape = shape_like(step, container);
    return !shape || has_objects(*shape);
  }
  const auto& table = step.read<HashTable>(container);
  if (!table.symbolic() || !table.entries().empty() || !table.symbolic()->touched().empty())
    return true;
  return has_objects(table.symbolic()->origin().shape());
}

}  // namespace everypath
