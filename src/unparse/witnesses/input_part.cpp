#include "unparse/witnesses/input_part.h"

#include <algorithm>

namespace everypath::unparse {

InputPart InputPart::item(std::size_t at, const Int& index) const {
  InputPart inner = part(at);
  inner.indices.push_back(index);
  return inner;
}

bool InputPart::has_length() const {
  return type().form == SymbolicType::Form::kSequence || type().form == SymbolicType::Form::kTable;
}

bool InputPart::is_scalar() const {
  const SymbolicType::Form form = type().form;
  return form == SymbolicType::Form::kBool || form == SymbolicType::Form::kInt ||
         form == SymbolicType::Form::kFloat;
}

bool InputPart::is_character() const {
  const SymbolicInput* whole = place->parent();
  return whole && (whole->type().kind == Kind::kStr || whole->type().kind == Kind::kBytes);
}

std::optional<Int> InputPart::structure() const {
  if (has_length()) return place->length(indices);
  if (type().form == SymbolicType::Form::kUnion) return place->option(indices);
  return std::nullopt;
}

std::int64_t InputPart::structure_under(const Model& model) const {
  return model.evaluate(*structure()).small().value_or(INT64_MAX);
}

std::vector<InputPart> InputPart::parts_under(const Model& model) const {
  std::vector<InputPart> parts;
  const std::size_t count = type().parts.size();
  if (has_length()) {
    const std::int64_t length = std::min(structure_under(model), kMostItems);
    for (std::int64_t index = 0; index < length; ++index) {
      for (std::size_t at = 0; at < count; ++at) parts.push_back(item(at, index));
    }
  } else if (type().form == SymbolicType::Form::kUnion) {
    parts.push_back(part(static_cast<std::size_t>(structure_under(model))));
  } else {
    for (std::size_t at = 0; at < count; ++at) parts.push_back(part(at));
  }
  return parts;
}

}  // namespace everypath::unparse
