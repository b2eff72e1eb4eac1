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

bool is_text_type(const SymbolicType& type) {
  return type.form == SymbolicType::Form::kSequence &&
         (type.kind == Kind::kStr || type.kind == Kind::kBytes);
}

Value scalar_under(const unparse::InputPart& part, const Model& model) {
  const Term value = model.evaluate(part.place->value(part.indices));
  if (part.type().form == SymbolicType::Form::kBool) return Bool(value);
  return part.type().form == SymbolicType::Form::kInt ? Value(Int(value)) : Value(Float(value));
}

Witness witness_of(const unparse::InputPart& part, const Model& model) {
  const SymbolicType& type = part.type();
  Witness witness{SymbolicTypeRef(&type)};
  if (type.form == SymbolicType::Form::kConstant) {
    witness.constant = type.value;
  } else if (part.is_scalar()) {
    witness.constant = scalar_under(part, model);
  } else if (is_text_type(type)) {
    std::u32string letters;
    for (const unparse::InputPart& letter : part.parts_under(model))
      letters += static_cast<char32_t>(*scalar_under(letter, model).as_int().small());
    witness.constant = type.kind == Kind::kStr
                           ? make_str(letters)
                           : make_bytes(std::string(letters.begin(), letters.end()));
  } else {
    for (const unparse::InputPart& inner : part.parts_under(model))
      witness.parts.push_back(witness_of(inner, model));
  }
  if (type.form == SymbolicType::Form::kUnion) witness = Witness(std::move(witness.parts[0]));
  witness.basis = std::max(witness.basis, type.basis);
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
    const SymbolicType& own = *part.type;
    if (own.form == SymbolicType::Form::kInt)
      return (abs(part.constant.as_int()) > kModest).is_true();
    if (own.form == SymbolicType::Form::kFloat)
      return !(std::abs(*part.constant.as_double()) <= kModest);
    if (is_text_type(own)) return (part.constant.as<SequenceNode>().size > kModest).is_true();
    return std::ssize(part.parts) > kModest * (own.kind == Kind::kDict ? 2 : 1);
  });
}

Witness witness_at(const SymbolicInput& place, const Model& model, std::vector<Int> indices) {
  return witness_of({&place, std::move(indices)}, model);
}

std::string source_of(const Witness& witness, NameWriter name_of) {
  const SymbolicType& type = *witness.type;
  std::vector<std::string> texts;
  for (const Witness& part : witness.parts) {
    const bool is_left_out = !type.names.empty() && part.type->is_default;
    texts.push_back(is_left_out ? "" : source_of(part, name_of));
  }
  if (witness.notation) return unparse::fill(*witness.notation, type, texts, name_of);
  if (type.form != SymbolicType::Form::kConstant && witness.constant.is_bound())
    return source_of_constant(witness.constant);
  return unparse::compose(type, texts, name_of);
}

std::string literal_of(const Witness& witness) { return source_of(witness, kLocalName); }

std::string literal_at(const SymbolicInput& place, const Model& model, std::vector<Int> indices) {
  return literal_of(witness_at(place, model, std::move(indices)));
}

namespace unparse {

std::string fill(const Notation& notation, const SymbolicType& type,
                 std::span<const std::string> parts, NameWriter name_of) {
  using PieceKind = Notation::Piece::Kind;
  std::vector<bool> has_hole(parts.size());
  for (const Notation::Piece& piece : notation.pieces) {
    if (piece.kind == PieceKind::kPart) has_hole.at(piece.part) = true;
  }
  std::vector<std::string> arguments;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    if (has_hole[at] || parts[at].empty()) continue;
    const bool is_named = at < type.names.size() && !type.names[at].empty();
    arguments.push_back(is_named ? type.names[at] + '=' + parts[at] : parts[at]);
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

std::string compose(const SymbolicType& type, std::span<const std::string> parts,
                    NameWriter name_of) {
  if (!type.notation.pieces.empty()) return fill(type.notation, type, parts, name_of);
  if (type.form == SymbolicType::Form::kConstant) return type.text;
  if (type.form == SymbolicType::Form::kUnbuildable) return "None";  // which nothing has looked at
  if (type.kind != Kind::kDict) return display(type.kind, parts).text;
  std::vector<std::string> entries;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    if (type.form == SymbolicType::Form::kRecord && !parts[at].empty())
      entries.push_back(repr_of_text(decode_utf8(type.names[at])) + ": " + parts[at]);
    if (type.form == SymbolicType::Form::kTable && at % 2 == 1)
      entries.push_back(parts[at - 1] + ": " + parts[at]);
  }
  return display(Kind::kDict, entries).text;
}

}  // namespace unparse
}  // namespace everypath
