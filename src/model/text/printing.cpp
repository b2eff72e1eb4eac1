#include "model/text/printing.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/abstraction/renewal.h"
#include "model/builtins.h"
#include "model/operations.h"
#include "model/sequences/buffers.h"
#include "model/symbolic/symbolic_input.h"
#include "model/symbolic/symbolic_type.h"
#include "model/tables/hash_table.h"
#include "model/text/constant_repr.h"
#include "model/text/numerals.h"
#include "model/text/text.h"
#include "support/python_rules.h"
#include "term/inspect.h"

namespace everypath {
namespace {

Sequence letters_in(const Value& text) { return Sequence(text.as<SequenceNode>()); }

Value either_text(const Bool& condition, const Value& if_true, const Value& if_false) {
  return make_sequence(Kind::kStr, select(condition, letters_in(if_true), letters_in(if_false)));
}

/// Exact where no letter needs an escape. Otherwise all between the first and last letter is open.
Value symbolic_text_repr(Step& step, const Text& text) {
  const Bool is_plain = text.all([&](const Int& letter) {
    return text.is(Property::kPrintable, letter) && letter != '\'' && letter != '\\';
  });
  const Value prefix = make_str(text.is_bytes() ? "b" : "");
  const auto between = [&](const Value& quote, const Value& inside) {
    return concatenate(step, Kind::kStr, std::array{prefix, quote, inside, quote});
  };
  if (step.entails(is_plain)) return between(make_str("'"), text.value());
  const Bool needs_double = text.any([](const Int& letter) { return letter == '\''; }) &&
                            text.all([](const Int& letter) { return letter != '"'; });
  const Value escaped = open_text(step, Kind::kStr, "the repr of a text with escapes");
  return between(either_text(needs_double, make_str("\""), make_str("'")),
                 either_text(is_plain, text.value(), escaped));
}

Value text_repr(Step& step, const Value& value) {
  const std::optional<std::u32string> constant = constant_text({Kind::kStr, value.as<Immutable>()});
  if (!constant) return symbolic_text_repr(step, Text(step, value));
  if (value.is(Kind::kStr)) return make_str(repr_of_text(*constant, step.python()));
  return make_str(repr_of_bytes(std::string(constant->begin(), constant->end())));
}

constexpr std::string_view kFloatText = "the repr of a symbolic float";

Value float_repr(Step& step, const Value& number) {
  if (const std::optional<double> known = number.as_double()) {
    return make_str(repr_of_double(*known));
  }
  const Value open = open_text(step, Kind::kStr, kFloatText);
  return make_sequence(Kind::kStr, select(is_nan(number.as_float()),
                                          items_of(step, make_str("nan")), items_of(step, open)));
}

bool is_scalar_kind(Kind kind) {
  return kind == Kind::kUnbound || (kind >= Kind::kNone && kind <= Kind::kBytes);
}

/// Printing one may raise, as it has too many digits.
bool is_huge_int(const Value& value) {
  return value.is(Kind::kInt) && value.as_int().is_constant() && !value.as_int().small();
}

bool has_plain_text(const SymbolicType& type) {
  using Form = SymbolicType::Form;
  if (type.form == Form::kConstant) return is_scalar_kind(type.value.kind());
  if (type.is_object()) return false;
  return std::ranges::all_of(type.parts,
                             [](const SymbolicTypeRef& it) { return has_plain_text(*it); });
}

/// The same for a symbolic container, whose inner ones may have been written to.
bool stays_plain(Step& step, const SymbolicInput& container) {
  const auto is_inside = [&](const SymbolicInput* place) {
    while (place && place->parent() != &container) place = place->parent();
    return place != nullptr;
  };
  const auto is_plain = [&](const NamedObject& named) {
    if (!is_inside(named.place)) return true;
    if (const Renewal* renewal = renewal_in(named)) return has_plain_text(renewal->content->type());
    return !step.heap().at(named.object.ref()).is_edited || prints_plainly(step, named.object);
  };
  const std::vector<NamedObject> named = step.heap().named_objects();
  return has_plain_text(container.type()) && std::ranges::all_of(named, is_plain);
}

Value builtin_ord(Step& step, Arguments arguments) {
  const bool is_bytearray =
      arguments[0].is(Kind::kInstance) &&
      is_subclass(step, class_of(step, arguments[0]), find_builtin(step, "bytearray"));
  const Value given = is_bytearray ? bytes_in(step, arguments[0]) : payload_of(step, arguments[0]);
  if (!given.is(Kind::kStr) && !given.is(Kind::kBytes)) {
    step.raise(Error::kTypeError, "ord() expected string of length 1, but {} found",
               type_name(step, arguments[0]));
  }
  const Text text(step, given);
  if (step.decide(text.size() == 1)) return text[0];
  const std::optional<std::int64_t> size = text.size().small();
  step.raise(Error::kTypeError, "ord() expected a character, but string of {} found",
             size ? fmt::format("length {}", *size) : "another length");
}

Value builtin_chr(Step& step, Arguments arguments) {
  const Int code = as_index(step, arguments[0]);
  if (step.decide(code >= 0 && code <= kLastCodePoint)) {
    return make_sequence(Kind::kStr, Sequence(std::vector<Value>{code}));
  }
  if (!step.python().has(rules::kChrRaisesOnlyValueError) &&
      !step.decide(code >= INT32_MIN && code <= INT32_MAX)) {
    step.raise(Error::kOverflowError, "Python int too large to convert to C int");
  }
  step.raise(Error::kValueError, "chr() arg not in range(0x110000)");
}

Value builtin_repr(Step& step, Arguments arguments) { return scalar_repr(step, arguments[0]); }

constexpr std::array kTextBuiltins{
    Native{"ord", builtin_ord, 1, 1},
    Native{"chr", builtin_chr, 1, 1},
    Native{"repr", builtin_repr, 1, 1},
};

}  // namespace

Value scalar_repr(Step& step, const Value& value) {
  constexpr int kDecimal = 10;
  switch (value.kind()) {
    case Kind::kNone:
      return make_str("None");
    case Kind::kEllipsis:
      return make_str("Ellipsis");
    case Kind::kNotImplemented:
      return make_str("NotImplemented");
    case Kind::kBool:
      return either_text(value.as_bool(), make_str("True"), make_str("False"));
    case Kind::kInt:
      return make_sequence(Kind::kStr, numeral_of(step, value.as_int(), kDecimal));
    case Kind::kFloat:
      return float_repr(step, value);
    case Kind::kStr:
    case Kind::kBytes:
      return text_repr(step, value);
    default:
      return Value::declined();
  }
}

Value scalar_str(Step& step, const Value& value) {
  return value.is(Kind::kStr) ? value : scalar_repr(step, value);
}

bool prints_plainly(Step& step, const Value& value) {
  if (is_scalar_kind(value.kind())) return !is_huge_int(value);
  const Step::Descent descent(step);
  if (descent.is_too_deep()) return false;
  step.budget().tick();
  bool is_plain = true;
  const auto check = [&](const Value& part) { is_plain = is_plain && prints_plainly(step, part); };
  if (value.is(Kind::kList) || value.is(Kind::kTuple) || value.is(Kind::kRange)) {
    const Sequence items = items_of(step, value);
    const auto* input = std::get_if<SequenceNode::Input>(&items.node().form);
    if (input != nullptr) return stays_plain(step, *input->place);
    items.node().for_each_value(check);
    return is_plain;
  }
  if (!value.is(Kind::kDict) && !value.is(Kind::kSet) && !value.is(Kind::kFrozenSet)) return false;
  const auto& table = step.read<HashTable>(value);
  table.for_each_value(check);
  return is_plain && (!table.symbolic() || stays_plain(step, table.symbolic()->place()));
}

Natives text_builtins() { return kTextBuiltins; }

Value number_printed_as(const Value& text) {
  const SequenceNode::Form& form = text.as<SequenceNode>().form;
  if (const auto* numeral = std::get_if<SequenceNode::Numeral>(&form)) {
    return numeral->radix == 10 ? Value(numeral->number) : Value();
  }
  // The form that `float_repr` gives.
  const auto* choice = std::get_if<SequenceNode::Selected>(&form);
  if (choice == nullptr || op_of(choice->condition) != Op::kIsNan) return {};
  const auto* open = std::get_if<SequenceNode::Input>(&choice->if_false.node().form);
  if (open == nullptr || !open->place->root().description.starts_with(kFloatText)) return {};
  return Float(operands_of(choice->condition)[0]);
}

}  // namespace everypath
