#include "unparse/witnesses/witness.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/sequences/sequence.h"
#include "model/text/constant_repr.h"
#include "support/utf8.h"
#include "unparse/phrase.h"
#include "unparse/value_writer.h"
#include "unparse/witnesses/input_part.h"

namespace everypath {
namespace {

constexpr std::int64_t kModest = 100;

bool is_text_shape(const Shape& shape) {
  return shape.form == Shape::Form::kSequence &&
         (shape.kind == Kind::kStr || shape.kind == Kind::kBytes);
}

Value scalar_under(const unparse::InputPart& part, const Model& model) {
  const Term value = model.evaluate(part.origin->value(part.indices));
  if (part.shape().form == Shape::Form::kBool) return Bool(value);
  return part.shape().form == Shape::Form::kInt ? Value(Int(value)) : Value(Float(value));
}

Witness witness_of(const unparse::InputPart& part, const Model& model) {
  const Shape& shape = part.shape();
  Witness witness{ShapeRef(&shape)};
  if (shape.form == Shape::Form::kConstant) {
    witness.constant = shape.value;
  } else if (part.is_scalar()) {
    witness.constant = scalar_under(part, model);
  } else if (is_text_shape(shape)) {
    std::u32string letters;
    for (const unparse::InputPart& letter : part.parts_under(model))
      letters += static_cast<char32_t>(*scalar_under(letter, model).as_int().small());
    witness.constant = shape.kind == Kind::kStr
                           ? make_str(letters)
                           : make_bytes(std::string(letters.begin(), letters.end()));
  } else {
    for (const unparse::InputPart& inner : part.parts_under(model))
      witness.parts.push_back(witness_of(inner, model));
  }
  if (shape.form == Shape::Form::kUnion) witness = Witness(std::move(witness.parts[0]));
  witness.basis = std::max(witness.basis, shape.basis);
  return witness;
}

std::string source_of_constant(const Value& constant) {
  if (constant.is(Kind::kBool)) return unparse::constant_phrase(constant.as_bool()).text;
  if (constant.is(Kind::kInt)) return unparse::constant_phrase(constant.as_int()).text;
  if (constant.is(Kind::kFloat)) return unparse::constant_phrase(constant.as_float()).text;
  return unparse::text_literal(constant.kind(), *constant_text(constant)).text;
}

}  // namespace

bool Witness::any_part(FunctionRef<bool(const Witness&)> test) const {
  return test(*this) ||
         std::ranges::any_of(parts, [&](const Witness& part) { return part.any_part(test); });
}

bool Witness::is_modest() const {
  return !any_part([](const Witness& part) {
    const Shape& own = *part.shape;
    if (own.form == Shape::Form::kInt) return (abs(part.constant.as_int()) > kModest).is_true();
    if (own.form == Shape::Form::kFloat) return !(std::abs(*part.constant.as_double()) <= kModest);
    if (is_text_shape(own)) return (part.constant.as<SequenceNode>().size > kModest).is_true();
    return std::ssize(part.parts) > kModest * (own.kind == Kind::kDict ? 2 : 1);
  });
}

Witness witness_at(const Origin& origin, const Model& model, std::vector<Int> indices) {
  return witness_of({&origin, std::move(indices)}, model);
}

std::string source_of(const Witness& witness, NameWriter name_of) {
  const Shape& shape = *witness.shape;
  std::vector<std::string> texts;
  for (const Witness& part : witness.parts) {
    const bool is_left_out = !shape.names.empty() && part.shape->is_default;
    texts.push_back(is_left_out ? "" : source_of(part, name_of));
  }
  if (witness.notation) return unparse::fill(*witness.notation, shape, texts, name_of);
  if (shape.form != Shape::Form::kConstant && witness.constant.is_bound())
    return source_of_constant(witness.constant);
  return unparse::compose(shape, texts, name_of);
}

std::string literal_of(const Witness& witness) { return source_of(witness, kLocalName); }

std::string literal_at(const Origin& origin, const Model& model, std::vector<Int> indices) {
  return literal_of(witness_at(origin, model, std::move(indices)));
}

namespace unparse {

std::string fill(const Notation& notation, const Shape& shape, std::span<const std::string> parts,
                 NameWriter name_of) {
  using PieceKind = Notation::Piece::Kind;
  std::vector<bool> has_hole(parts.size());
  for (const Notation::Piece& piece : notation.pieces) {
    if (piece.kind == PieceKind::kPart) has_hole.at(piece.part) = true;
  }
  std::vector<std::string> arguments;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    if (has_hole[at] || parts[at].empty()) continue;
    const bool is_named = at < shape.names.size() && !shape.names[at].empty();
    arguments.push_back(is_named ? shape.names[at] + '=' + parts[at] : parts[at]);
  }
  std::string text;
  for (const Notation::Piece& piece : notation.pieces) {
    text += piece.kind == PieceKind::kText   ? piece.text
            : piece.kind == PieceKind::kName ? name_of(piece)
            : piece.kind == PieceKind::kPart ? parts[piece.part]
                                             : comma_separated(arguments);
  }
  return text;
}

std::string compose(const Shape& shape, std::span<const std::string> parts, NameWriter name_of) {
  if (!shape.notation.pieces.empty()) return fill(shape.notation, shape, parts, name_of);
  if (shape.form == Shape::Form::kConstant) return shape.text;
  if (shape.form == Shape::Form::kUnbuildable) return "None";  // which nothing has looked at
  if (shape.kind != Kind::kDict) return display(shape.kind, parts).text;
  std::vector<std::string> entries;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    if (shape.form == Shape::Form::kRecord && !parts[at].empty())
      entries.push_back(repr_of_text(decode_utf8(shape.names[at])) + ": " + parts[at]);
    if (shape.form == Shape::Form::kTable && at % 2 == 1)
      entries.push_back(parts[at - 1] + ": " + parts[at]);
  }
  return display(Kind::kDict, entries).text;
}

}  // namespace unparse
}  // namespace everypath
