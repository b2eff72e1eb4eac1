#include "spell/input_part.h"

#include <algorithm>

#include "spell/phrase.h"
#include "spell/value_writer.h"

namespace everypath::spell {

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

std::string InputPart::literal(const Model& model) const {
  const Shape& own = shape();
  if (own.form == Shape::Form::kConstant) return own.text;
  if (is_scalar()) return constant_phrase(model.evaluate(origin->value(indices))).text;
  const std::vector<InputPart> parts = parts_under(model);
  if (own.form == Shape::Form::kUnion) return parts[0].literal(model);
  if (own.kind == Kind::kStr || own.kind == Kind::kBytes) {
    std::u32string letters;
    for (const InputPart& letter : parts) {
      const Int code = model.evaluate(Int(letter.origin->value(letter.indices)));
      letters += static_cast<char32_t>(*code.small());
    }
    return text_literal(own.kind, letters).text;
  }

  const bool is_call = own.form == Shape::Form::kRecord || own.form == Shape::Form::kBuilt;
  const bool is_dict = own.form == Shape::Form::kTable && own.kind == Kind::kDict;
  std::vector<std::string> texts;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const std::string text = parts[at].literal(model);
    if (is_dict && at % 2 == 1) {
      texts.back() += ": " + text;
    } else {
      texts.push_back(is_call && !own.names[at].empty() ? own.names[at] + '=' + text : text);
    }
  }
  if (is_call) return call(own.text, comma_separated(texts)).text;
  return display(own.form == Shape::Form::kTuple ? Kind::kTuple : own.kind, texts).text;
}

}  // namespace everypath::spell
