#include "model/symbolic/conformance.h"

#include <algorithm>

#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/origin.h"

namespace everypath {
namespace {

bool has_only_its_fields(Step& step, const Value& object, const Shape& record) {
  std::size_t found = 0;
  for (const auto& [name, value] : step.read<Instance>(object).attributes.entries()) {
    if (!value.is_bound()) continue;
    const auto field = std::ranges::find(record.names, name.text());
    if (field == record.names.end()) return false;
    const Shape& part = *record.parts[static_cast<std::size_t>(field - record.names.begin())];
    if (!conforms(step, value, part)) return false;
    ++found;
  }
  return found == record.names.size() || step.read<Instance>(object).payload.is_bound();
}

bool items_conform(Step& step, const Value& sequence, const Shape& shape) {
  const Sequence items = items_of(step, sequence);
  if (!items.items()) {
    const ShapeRef like = shape_like(step, sequence);
    if (!like || shape.form != Shape::Form::kSequence) return true;
    return std::ranges::all_of(like->parts[0]->options(), [&](const ShapeRef& item) {
      return item->is_object() || item->kind == Kind::kBool ||
             shape.parts[0]->resolved().admits(item->kind);
    });
  }
  const bool is_uniform = shape.form == Shape::Form::kSequence;
  if (!is_uniform && items.items()->size() != shape.parts.size()) return false;
  std::size_t at = 0;
  return std::ranges::all_of(*items.items(), [&](const Value& item) {
    return conforms(step, item, *shape.parts[is_uniform ? 0 : at++]);
  });
}

bool object_conforms(Step& step, const Value& value, const Shape& shape) {
  if (!value.is_on_heap()) return false;
  if (shape.kind == Kind::kDict) return value.is(Kind::kDict);
  const Value& type = shape.instance_of.is_bound() ? shape.instance_of : shape.value;
  if (!type.is(Kind::kClass) && !type.is(Kind::kType)) return true;
  if (!same(class_of(step, value), type)) return false;
  return shape.form != Shape::Form::kRecord || has_only_its_fields(step, value, shape);
}

}  // namespace

bool conforms(Step& step, const Value& value, const Shape& shape) {
  const Step::Descent descent(step);
  if (value.is(Kind::kDeferred) || descent.is_too_deep()) return true;
  switch (shape.form) {
    case Shape::Form::kConstant:
      return same(value, shape.value) || (value.is(Kind::kStr) && shape.value.is(Kind::kStr) &&
                                          constant_text(value) == constant_text(shape.value));
    case Shape::Form::kUnion:
      return std::ranges::any_of(
          shape.parts, [&](const ShapeRef& option) { return conforms(step, value, *option); });
    case Shape::Form::kReference:
      return shape.target ? conforms(step, value, *shape.target) : value.is(Kind::kInstance);
    case Shape::Form::kInt:
      return value.is_integral();
    case Shape::Form::kSequence:
    case Shape::Form::kTuple:
      return value.is(shape.kind) &&
             (value.is(Kind::kStr) || value.is(Kind::kBytes) || items_conform(step, value, shape));
    case Shape::Form::kRecord:
    case Shape::Form::kBuilt:
      return object_conforms(step, value, shape);
    default:
      return value.is(shape.kind);
  }
}

}  // namespace everypath
