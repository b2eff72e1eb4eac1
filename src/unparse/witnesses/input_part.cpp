#include "unparse/witnesses/input_part.h"

#include <algorithm>

namespace everypath::unparse {

InputPart InputPart::item(std::size_t at, const Int& index) const {
  InputPart inner = part(at);
  inner.indices.push_back(index);
  return inner;
}

bool InputPart::has_length() const {
  return shape().form == Shape::Form::kSequence || shape().form == Shape::Form::kTable;
}

bool InputPart::is_scalar() const {
  const Shape::Form form = shape().form;
  return form == Shape::Form::kBool || form == Shape::Form::kInt || form == Shape::Form::kFloat;
}

bool InputPart::is_character() const {
  const Origin* whole = origin->parent();
  return whole && (whole->shape().kind == Kind::kStr || whole->shape().kind == Kind::kBytes);
}

std::optional<Int> InputPart::structure() const {
  if (has_length()) return origin->length(indices);
  if (shape().form == Shape::Form::kUnion) return origin->option(indices);
  return std::nullopt;
}

std::int64_t InputPart::structure_under(const Model& model) const {
  return model.evaluate(*structure()).small().value_or(INT64_MAX);
}

std::vector<InputPart> InputPart::parts_under(const Model& model) const {
  std::vector<InputPart> parts;
  const std::size_t count = shape().parts.size();
  if (has_length()) {
    const std::int64_t length = std::min(structure_under(model), kMostItems);
    for (std::int64_t index = 0; index < length; ++index) {
      for (std::size_t at = 0; at < count; ++at) parts.push_back(item(at, index));
    }
  } else if (shape().form == Shape::Form::kUnion) {
    parts.push_back(part(static_cast<std::size_t>(structure_under(model))));
  } else {
    for (std::size_t at = 0; at < count; ++at) parts.push_back(part(at));
  }
  return parts;
}

}  // namespace everypath::unparse
