// Symbols, written as the parts of the inputs that they stand for.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/text/constant_repr.h"
#include "model/text/numerals.h"
#include "model/text/unicode.h"
#include "support/utf8.h"
#include "term/evaluation/model.h"
#include "unparse/expressions/term_writer.h"

namespace everypath::unparse {
namespace {

std::vector<Int> as_indices(std::span<const Term> terms) { return {terms.begin(), terms.end()}; }

bool is_text_item(const SymbolicInput& place) {
  return place.parent() && place.parent()->type().form == SymbolicType::Form::kSequence &&
         place.parent()->type().kind == Kind::kStr;
}

/// The name of the class of a type's values.
std::string class_of(const SymbolicType& type) {
  if (type.kind == Kind::kDict) return "dict";
  if (type.is_object()) {
    return type.text.substr(type.text.rfind('.') + 1);
  }
  const std::string annotation = type.describe();
  return annotation.substr(0, annotation.find('['));
}

bool is_enum_member(const SymbolicType& type) {
  return type.form == SymbolicType::Form::kConstant && type.value.is(Kind::kInstance);
}

bool is_singleton(const SymbolicType& type) {
  return type.form == SymbolicType::Form::kConstant &&
         (type.value.is_none() || type.value.is(Kind::kBool));
}

Phrase subscript(const Phrase& object, const Phrase& index) {
  return suffixed(object, '[' + index.text + ']');
}

}  // namespace

const SymbolOrigin* origin_of(const Term& term) {
  if (term.is_constant() || op_of(term) != Op::kApply) return nullptr;
  return static_cast<const SymbolOrigin*>(symbol_of(term).spec().origin.get());
}

bool has_facet(const Term& term, SymbolicInput::Facet facet) {
  const SymbolOrigin* origin = origin_of(term);
  return origin && origin->facet == facet;
}

Phrase TermWriter::write_place(const SymbolicInput& place, std::span<const Term> indices,
                               const Phrase& otherwise) {
  const Access way = access(place, indices);
  return finish(way, way.text, otherwise);
}

Phrase TermWriter::finish(const Access& way, Phrase value, const Phrase& otherwise) {
  if (way.guards.empty()) return value;
  ++guards_added_;
  return conditional(all_of(way.guards), value, otherwise);
}

TermWriter::Access TermWriter::access(const SymbolicInput& place, std::span<const Term> indices) {
  const SymbolicInput* parent = place.parent();
  if (!parent) {
    std::string name = names_.of(place);
    for (const Term& index : indices) name += '[' + write(index).text + ']';
    return {{std::move(name)}, {}};
  }
  const std::span<const Term> outer = indices.first(parent->arity());
  Access way = access(*parent, outer);
  switch (parent->type().form) {
    case SymbolicType::Form::kSequence:
      access_item(way, *parent, indices);
      break;
    case SymbolicType::Form::kTable:
      access_entry(way, place, indices);
      break;
    case SymbolicType::Form::kUnion:
      if (!knowledge_.entails(parent->option(as_indices(outer)) == place.position())) {
        way.guards.push_back(option_test(*parent, outer, way.text, place.position(), true));
      }
      break;
    case SymbolicType::Form::kTuple:
      way.text = subscript(way.text, constant_phrase(Int(place.position())));
      break;
    default: {
      const std::string& field = parent->type().names.at(place.position());
      if (parent->type().notation.pieces.size() == 1) break;  // it is checked, and passed as it is
      if (field.empty()) {  // the content of a collection, which its constructor takes by position
        way.text = names_.call(place.type().kind == Kind::kDict ? "dict" : "list", way.text.text);
        break;
      }
      way.text = parent->type().kind == Kind::kDict
                     ? subscript(way.text, {repr_of_text(decode_utf8(field))})
                     : suffixed(way.text, '.' + field);
    }
  }
  return way;
}

/// The index as the program wrote it, where `position` is that index counted from the end.
Int TermWriter::written_index(const Int& position, const Int& size) {
  if (position.is_constant()) return position;
  if (op_of(position) == Op::kSelect) {
    const Bool test(operands_of(position)[0]);
    Int first(operands_of(position)[1]);
    Int second(operands_of(position)[2]);
    if (same(test, second < 0) && knowledge_.entails(first - second == size)) return second;
    if (same(test, first >= 0) && knowledge_.entails(second - first == size)) return first;
  }
  const Int from_end = position - size;
  const bool is_shorter =
      linear_form(from_end).summands.size() < linear_form(position).summands.size();
  return is_shorter ? from_end : position;
}

void TermWriter::access_item(Access& way, const SymbolicInput& sequence,
                             std::span<const Term> indices) {
  const Int size = sequence.length(as_indices(indices.first(sequence.arity())));
  const Int position(indices.back());
  const Int index = written_index(position, size);
  const Phrase written = write(index);
  const bool may_wrap = !same(index, position);
  const bool counts_back = may_wrap && same(index, position - size);
  const Bool above = may_wrap ? -size <= index : 0 <= index;
  const Bool below = counts_back ? index < 0 : index < size;

  const Phrase length = names_.call("len", way.text.text);
  if (!knowledge_.entails(above)) {
    way.guards.push_back(comparison(written, ">=", may_wrap ? minus(length) : Phrase{"0"}));
  }
  if (!knowledge_.entails(below)) {
    way.guards.push_back(comparison(written, "<", counts_back ? Phrase{"0"} : length));
  }
  way.text = subscript(way.text, written);
}

void TermWriter::access_entry(Access& way, const SymbolicInput& entry,
                              std::span<const Term> indices) {
  const SymbolicInput& table = *entry.parent();
  const std::span<const Term> outer = indices.first(table.arity());
  const Int position(indices.back());
  const bool is_value = entry.position() == 1;
  if (is_value && has_facet(position, SymbolicInput::Facet::kPosition) &&
      origin_of(position)->place == &table &&
      std::ranges::equal(outer, operands_of(position).first(outer.size()), TermSame())) {
    const Phrase key = write(operands_of(position).back());
    if (!knowledge_.entails(position >= 0)) way.guards.push_back(comparison(key, "in", way.text));
    way.text = subscript(way.text, key);
    return;
  }
  way.text = names_.call("list", is_value ? suffixed(way.text, ".values()").text : way.text.text);
  access_item(way, table, indices);
}

Phrase TermWriter::application(const Term& term) {
  const SymbolOrigin* origin = origin_of(term);
  if (!origin) return open_function(term);
  // A search may start from the result of another, and repeats that; so few may nest.
  constexpr std::size_t kMostNestedSearches = 3;
  if (const auto search = search_behind(term, axioms_);
      search && searches_open_ < kMostNestedSearches) {
    ++searches_open_;
    Phrase found = searched(term, *search);
    --searches_open_;
    return found;
  }
  const SymbolicInput& place = *origin->place;
  const std::span<const Term> indices = operands_of(term).first(place.arity());
  const Access way = access(place, indices);
  Phrase value = way.text;
  switch (origin->facet) {
    case SymbolicInput::Facet::kValue:
      if (is_text_item(place)) value = names_.call("ord", value.text);
      break;
    case SymbolicInput::Facet::kLength:
      value = names_.call("len", value.text);
      break;
    case SymbolicInput::Facet::kOption:
      value = constant_phrase(Int(place.type().parts.size() - 1));
      for (std::size_t option = place.type().parts.size() - 1; option-- > 0;) {
        value = conditional(option_test(place, indices, way.text, option, true),
                            constant_phrase(Int(option)), value);
      }
      break;
    case SymbolicInput::Facet::kPosition: {
      const Phrase key = phrase(operands_of(term).back());
      const Phrase found = suffixed(names_.call("list", value.text), ".index(" + key.text + ')');
      value = guarded(Int(term) >= 0, found, comparison(key, "in", value), {"-1", Level::kUnary});
    }
  }
  return way.guards.empty() ? value : finish(way, value, constant_phrase(default_value(term)));
}

Phrase TermWriter::open_function(const Term& term) {
  const std::span<const Term> operands = operands_of(term);
  const std::string& name = symbol_of(term).spec().name;
  const bool is_decimal = operands.size() > 1 && same(operands[1], Int(10));
  if (is_decimal && (name == kDigitCountSymbol || name == kDigitSymbol)) {
    const Phrase digits = names_.call("str", phrase(operands[0]).text);
    if (name == kDigitCountSymbol) return names_.call("len", digits.text);
    const Phrase rest =
        suffixed(digits, "[::-1][" + phrase(operands[2]).text + ":][:1].strip('-')");
    return names_.call("int", rest.text + " or 0");
  }
  std::string text = names_.of(symbol_of(term));
  for (const Term& operand : operands) text += '[' + phrase(operand).text + ']';
  return {std::move(text)};
}

// Classes are told by name, since only the inputs are in scope where a condition is computed.
Phrase TermWriter::option_test(const SymbolicInput& choice, std::span<const Term> indices,
                               const Phrase& object, std::size_t option, bool holds) {
  const std::vector<SymbolicTypeRef>& options = choice.type().parts;
  const SymbolicType& type = options[option]->resolved();
  if (type.form == SymbolicType::Form::kUnion) {
    std::vector<Phrase> tests;
    for (std::size_t inner = 0; inner < type.parts.size(); ++inner)
      tests.push_back(option_test(choice.part(option), indices, object, inner, holds));
    return holds ? chain(tests, "or", Level::kOr) : all_of(tests);
  }
  if (is_singleton(type)) return comparison(object, holds ? "is" : "is not", {type.text});
  if (options.size() == 2 && is_singleton(*options[1 - option])) {
    return option_test(choice, indices, object, 1 - option, !holds);
  }
  const std::string_view sign = holds ? "==" : "!=";
  if (is_enum_member(type)) {
    const Int which = choice.option(as_indices(indices));
    bool has_name = true;
    for (std::size_t other = 0; other < options.size(); ++other) {
      has_name =
          has_name && (is_enum_member(*options[other]) || knowledge_.entails(which != other));
    }
    const Phrase name = has_name ? suffixed(object, ".name")
                                 : names_.call("getattr", object.text + ", 'name', None");
    return comparison(name, sign, {'\'' + type.text.substr(type.text.rfind('.') + 1) + '\''});
  }
  if (type.form == SymbolicType::Form::kConstant) return comparison(object, sign, {type.text});
  const Phrase its_class = names_.call("type", object.text);
  if (type.is_object()) {
    return comparison(suffixed(its_class, ".__name__"), sign, {'\'' + class_of(type) + '\''});
  }
  return comparison(its_class, holds ? "is" : "is not", {names_.builtin(class_of(type))});
}

Phrase TermWriter::option_comparison(const Term& subject, FunctionRef<bool(std::size_t)> admits) {
  const SymbolicInput& choice = *origin_of(subject)->place;
  const Access way = access(choice, operands_of(subject));
  std::vector<std::size_t> admitted;
  std::vector<std::size_t> refused;
  for (std::size_t option = 0; option < choice.type().parts.size(); ++option) {
    (admits(option) ? admitted : refused).push_back(option);
  }
  const bool lists_admitted = admitted.size() <= refused.size();
  std::vector<Phrase> tests;
  for (const std::size_t option : lists_admitted ? admitted : refused) {
    tests.push_back(option_test(choice, operands_of(subject), way.text, option, lists_admitted));
  }
  return finish(way, lists_admitted ? chain(tests, "or", Level::kOr) : all_of(tests),
                constant_phrase(Bool(admits(0))));
}

Phrase TermWriter::key_test(const Term& position, bool holds) {
  const SymbolicInput& table = *origin_of(position)->place;
  const Access way = access(table, operands_of(position).first(table.arity()));
  const Phrase key = phrase(operands_of(position).back());
  return finish(way, comparison(key, holds ? "in" : "not in", way.text),
                constant_phrase(Bool(!holds)));
}

bool TermWriter::is_letter(const Term& code) const {
  if (code.is_constant() || locals_.contains(code)) return false;
  if (op_of(code) == Op::kLookup) return python_for_lookup(table_of(code)).starts_with("ord(");
  return letter_locals_.contains(code) ||
         (has_facet(code, SymbolicInput::Facet::kValue) && is_text_item(*origin_of(code)->place));
}

Phrase TermWriter::letter(const Int& code) {
  const Bool is_valid = 0 <= code && code <= kLastCodePoint;
  if (code.is_constant() && is_valid.is_true()) {
    return {repr_of_text(std::u32string(1, static_cast<char32_t>(code.immediate())))};
  }
  if (is_letter(code)) {
    if (op_of(code) == Op::kVariable) return {letter_locals_.at(code)};
    if (op_of(code) == Op::kApply) {
      return write_place(*origin_of(code)->place, operands_of(code), {"'\\x00'"});
    }
    const std::string call = looked_up(code).text;
    const std::string inside = call.substr(4, call.size() - 5);  // of `ord(...)`
    return {inside, inside.ends_with(']') ? Level::kAtom : Level::kOr};
  }
  if (!code.is_constant() && op_of(code) == Op::kSelect && !locals_.contains(code)) {
    const std::span<const Term> operands = operands_of(code);
    return either(
        Bool(operands[0]), [&] { return letter(Int(operands[1])); },
        [&] { return letter(Int(operands[2])); });
  }
  const Phrase number = phrase(code);
  if (knowledge_.entails(is_valid)) return names_.call("chr", number.text);
  return names_.call("chr", infix(number, "%", Level::kProduct, {"0x110000"}).text);
}

Phrase TermWriter::looked_up(const Term& lookup) {
  const std::string key = letter(Int(operands_of(lookup)[0])).at(Level::kAtom);
  return {fmt::format(fmt::runtime(python_for_lookup(table_of(lookup))), key)};
}

}  // namespace everypath::unparse
