// The "Text" section of the prelude's `_native.pyi`, which says what each of these does.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/builtins.h"
#include "model/operations.h"
#include "model/symbolic/symbolic_type.h"
#include "model/tables/hash_table.h"
#include "model/text/methods.h"
#include "model/text/numerals.h"
#include "model/text/plain_formats.h"
#include "model/text/printing.h"
#include "model/text/text.h"
#include "support/utf8.h"

namespace everypath::text_intrinsic {
namespace {

std::string word_in(const Value& text) { return encode_utf8(constant_text(text).value()); }

int small_constant(Step& step, const Value& number) {
  return static_cast<int>(step.enumerate(number.as_int()).immediate());
}

Value concatenate_parts(Step& step, Arguments parts) {
  return concatenate(step, Kind::kStr, parts);
}

Value format_field(Step& step, Arguments arguments) {
  const Value& value = arguments[0];
  const Int conversion = arguments[1].as_int();
  const Value& spec = arguments[2];
  if (const auto letters = packed_text(spec)) {
    Value text = plain_formats::field(step, value, conversion.immediate(), *letters);
    if (!text.is(Kind::kDeclined)) return text;
  }
  return step.hand_over("runtime.formatting.format_field", {value, conversion, spec});
}

Value or_none(const Value& text) { return text.is(Kind::kDeclined) ? Value::none() : text; }

Value format_plainly(Step& step, Arguments arguments) {
  const std::optional<std::u32string_view> spec = packed_text(arguments[1]);
  return spec ? or_none(plain_formats::field(step, arguments[0], 0, *spec)) : Value::none();
}

Value fill_plainly(Step& step, Arguments arguments) {
  return or_none(plain_formats::fill(step, arguments[0], arguments[1], arguments[2]));
}

template <Kind kind>
Value with_kind(Step& step, Arguments arguments) {
  if (arguments[0].is(kind)) return arguments[0];
  // Sharing the node would make two objects pass for one.
  const Value plain = payload_of(step, arguments[0]);
  const auto& letters = plain.as<SequenceNode>();
  return {kind, *make_rc<SequenceNode>(letters.form, letters.size)};
}

Value find_any(Step& step, Arguments arguments) {
  if (const auto constant = packed_text(arguments[0]), wanted = packed_text(arguments[1]);
      constant && wanted && arguments[2].as_int().is_immediate()) {
    const auto start = static_cast<std::size_t>(arguments[2].as_int().immediate());
    return Int(std::min(constant->find_first_of(*wanted, start), constant->size()));
  }
  const Text text(step, arguments[0]);
  const Text letters(step, arguments[1]);
  return first_where(step, arguments[2].as_int(), text.size(), [&](const Int& at) {
    return letters.any([&](const Int& letter) { return letter == text[at]; });
  });
}

Value next_word(Step& step, Arguments arguments) {
  const Text text(step, arguments[0]);
  const auto [start, end] = text_methods::next_word(step, text, arguments[1].as_int());
  return make_tuple({start, end});
}

Value int_digits(Step& step, Arguments arguments) {
  const int radix = small_constant(step, arguments[1]);
  return make_sequence(Kind::kStr, numeral_of(step, arguments[0].as_int(), radix));
}

Value float_digits(Step& step, Arguments arguments) {
  const std::optional<double> number = arguments[0].as_double();
  if (!number) return open_text(step, Kind::kStr, "the text of a symbolic float");
  if (!constant_text(arguments[1])) return open_text(step, Kind::kStr, "a float in any format");
  const std::string pattern = word_in(arguments[1]);
  const int precision = small_constant(step, arguments[2]);
  constexpr std::size_t kRoomBesidesFraction = 320;
  const std::size_t room = static_cast<std::size_t>(precision) + kRoomBesidesFraction;
  step.budget().reserve(static_cast<double>(room * sizeof(Value)));
  const double shown = std::isnan(*number) ? std::abs(*number) : *number;  // no NaN shows a sign
  std::string text(room, '\0');
  const int size = std::snprintf(text.data(), room, pattern.c_str(), precision, shown);
  text.resize(static_cast<std::size_t>(size));
  return make_str(text);
}

Value read_numeral(Step& step, Arguments arguments) {
  const int base = small_constant(step, arguments[1]);
  const std::optional<Int> number = read_int(step, Text(step, arguments[0]), base);
  return number ? *number : Value::none();
}

Value trim(Step& step, Arguments arguments) { return trim_numeral(step, Text(step, arguments[0])); }

Value nearest_float(Step& step, Arguments arguments) {
  const std::optional<std::u32string> text = constant_text(arguments[0]);
  if (!text) {
    step.approximate(Approximation::kOver, "the value of a symbolic float numeral is left open");
    const Float open(step.fresh(Sort::kFloat, "the value of a numeral"));
    step.define(!is_nan(open));
    return abs(open);
  }
  std::string ascii;
  for (const char32_t letter : *text) {
    const std::int64_t digit = decimal_value(letter, step.python()).immediate();
    if (letter != U'_') ascii += static_cast<char>(digit < 0 ? letter : '0' + digit);
  }
  return Value::of_double(std::strtod(ascii.c_str(), nullptr));
}

Value recase_letter(Step& step, Arguments arguments) {
  constexpr std::array kCaseNames{"lower", "upper", "title", "casefold"};
  const auto position = std::ranges::find(kCaseNames, word_in(arguments[1])) - kCaseNames.begin();
  const auto [first, second, third] =
      recase(Text(step, arguments[0])[0], static_cast<Case>(position), step.python());
  std::vector<Value> letters{first};
  if (step.decide(second != 0)) {
    letters.emplace_back(second);
    if (step.decide(third != 0)) letters.emplace_back(third);
  }
  return make_sequence(Kind::kStr, Sequence(std::move(letters)));
}

Value is_case_ignorable(Step& step, Arguments arguments) {
  return has_property(Text(step, arguments[0])[0], Property::kCaseIgnorable, step.python());
}

bool ends_soon(Step& step, const Int& length) {
  return step.settle(length).is_constant() || short_bound(step, length).has_value();
}

Value is_short(Step& step, Arguments arguments) {
  return Bool(ends_soon(step, arguments[0].as_int()));
}

Value is_constant_float(Step& /*step*/, Arguments arguments) {
  return Bool(arguments[0].as_double().has_value());
}

Value leave_text_open(Step& step, Arguments arguments) {
  return open_text(step, arguments[0].kind(), word_in(arguments[1]));
}

Value leave_pieces_open(Step& step, Arguments arguments) {
  step.approximate(Approximation::kOver, "the later pieces of a long text are left open");
  const SymbolicTypeRef piece =
      arguments[0].is(Kind::kStr) ? SymbolicType::str() : SymbolicType::bytes();
  Value pieces = step.fresh_value(SymbolicType::sequence(Kind::kTuple, piece), "the later pieces");
  const Sequence items = items_of(step, pieces);
  const Int shortest = arguments[1].as_int();
  step.define(items.size() >= 1 && throughout(step, 0, items.size(), [&](const Int& at) {
                return items.at(step, at).as<SequenceNode>().size >= shortest;
              }));
  return pieces;
}

Value is_plain(Step& step, Arguments arguments) { return Bool(prints_plainly(step, arguments[0])); }

Value resists_listing(Step& step, Arguments arguments) {
  const Value& container = arguments[0];
  if (step.is_concrete()) return Bool(false);
  const bool is_set = container.is(Kind::kSet) || container.is(Kind::kFrozenSet);
  const bool is_ordered = !is_set || step.read<HashTable>(container).has_known_order();
  return Bool(!(is_ordered && ends_soon(step, arguments[1].as_int())) &&
              prints_plainly(step, container));
}

Value holds_only_text(Step& step, Arguments arguments) {
  const SymbolicTypeRef type = type_like(step, arguments[0]);
  return Bool(type && type->form == SymbolicType::Form::kSequence &&
              type->parts[0]->kind == arguments[1].kind());
}

Value enter_repr(Step& step, Arguments arguments) {
  std::vector<Value>& active = step.heap().being_printed();
  const auto is_it = [&](const Value& other) { return same(other, arguments[0]); };
  if (std::ranges::any_of(active, is_it)) return Bool(false);
  constexpr std::size_t kDeepestRepr = 900;  // CPython's stack ends somewhere past this
  if (active.size() >= kDeepestRepr) step.unsupported("so deep a repr is not modelled");
  active.push_back(arguments[0]);
  return Bool(true);
}

Value leave_repr(Step& step, Arguments /*arguments*/) {
  step.heap().being_printed().pop_back();
  return Value::none();
}

Value output_is_kept(Step& step, Arguments /*arguments*/) { return Bool(step.is_concrete()); }

Value write_output(Step& step, Arguments arguments) {
  step.print(arguments[0]);
  return Value::none();
}

constexpr std::array kAll{
    Native{"concatenate", concatenate_parts, 0, Native::kAnyNumber},
    Native{"format_field", format_field, 3, 3},
    Native{"format_plainly", format_plainly, 2, 2},
    Native{"fill_plainly", fill_plainly, 3, 3},
    Native{"as_str", with_kind<Kind::kStr>, 1, 1},
    Native{"as_bytes", with_kind<Kind::kBytes>, 1, 1},
    Native{"find_any", find_any, 3, 3},
    Native{"next_word", next_word, 2, 2},
    Native{"int_digits", int_digits, 2, 2},
    Native{"float_digits", float_digits, 3, 3},
    Native{"read_int", read_numeral, 2, 2},
    Native{"trim_numeral", trim, 1, 1},
    Native{"nearest_float", nearest_float, 1, 1},
    Native{"recase", recase_letter, 2, 2},
    Native{"is_case_ignorable", is_case_ignorable, 1, 1},
    Native{"is_short", is_short, 1, 1},
    Native{"is_constant_float", is_constant_float, 1, 1},
    Native{"open_text", leave_text_open, 2, 2},
    Native{"open_pieces", leave_pieces_open, 2, 2},
    Native{"prints_plainly", is_plain, 1, 1},
    Native{"resists_listing", resists_listing, 2, 2},
    Native{"holds_only_text", holds_only_text, 2, 2},
    Native{"enter_repr", enter_repr, 1, 1},
    Native{"leave_repr", leave_repr, 0, 0},
    Native{"output_is_kept", output_is_kept, 0, 0},
    Native{"write_output", write_output, 1, 1},
};

}  // namespace
}  // namespace everypath::text_intrinsic

everypath::Natives everypath::text_intrinsics() { return text_intrinsic::kAll; }
