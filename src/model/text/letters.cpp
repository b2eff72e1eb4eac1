#include "model/text/methods.h"

namespace everypath::text_methods {
namespace {

constexpr int kCapitalSigma = 0x3A3;  // its lower case depends on its neighbours

Bool is_cased_in(const Text& text, const Int& letter) {
  return text.is(Property::kLower, letter) || text.is(Property::kTitle, letter);
}

/// Whether a letter becomes just one, whatever stands around it.
Bool maps_alone(const Text& text, const Int& letter, Case to) {
  return recase(letter, to, text.python()).second == 0 &&
         (Bool(to != Case::kLower) || letter != kCapitalSigma);
}

Int image_in(const Text& text, const Int& letter, Case to) {
  if (!text.is_bytes()) return recase(letter, to, text.python()).first;
  constexpr int kToLower = 'a' - 'A';
  if (to == Case::kLower) return select(is_between(letter, 'A', 'Z'), letter + kToLower, letter);
  return select(is_between(letter, 'a', 'z'), letter - kToLower, letter);
}

bool is_left_open(Step& step, const Text& text) {
  return step.detail() == Detail::kRough && !text.is_bytes() && !text.is_constant();
}

Value in_case(Step& step, const Value& self, Case to) {
  const Text text(step, self);
  const auto is_simple = [&](const Int& letter) { return maps_alone(text, letter, to); };
  if (is_left_open(step, text) || (!text.is_bytes() && !step.decide(text.all(is_simple))))
    return Value::declined();
  return text.mapped([&](const Int& letter) { return image_in(text, letter, to); });
}

}  // namespace

Value is_made_of(Step& step, const Value& self, Property property) {
  const Text text(step, self);
  return text.size() > 0 && text.all([&](const Int& letter) { return text.is(property, letter); });
}

Value isascii(Step& step, Arguments arguments) {
  return Text(step, arguments[0]).all([](const Int& letter) { return letter <= kLastAscii; });
}

Value isprintable(Step& step, Arguments arguments) {
  const Text text(step, arguments[0]);
  return text.all([&](const Int& letter) { return text.is(Property::kPrintable, letter); });
}

Value isidentifier(Step& step, Arguments arguments) {
  const Text text(step, arguments[0]);
  const auto continues = [&](const Int& at) {
    return text.is(Property::kIdentifierPart, text[at]);
  };
  return text.size() > 0 && text.is(Property::kIdentifierStart, text[0]) &&
         throughout(step, 1, text.size(), continues);
}

Value islower(Step& step, Arguments arguments) {
  const Text text(step, arguments[0]);
  const auto is_lower = [&](const Int& letter) { return text.is(Property::kLower, letter); };
  if ((text.size() == 1).is_true()) return is_lower(text[0]);
  return text.any(is_lower) &&
         !text.any([&](const Int& letter) { return text.is(Property::kTitle, letter); });
}

Value isupper(Step& step, Arguments arguments) {
  const Text text(step, arguments[0]);
  const auto is_upper = [&](const Int& letter) { return text.is(Property::kUpper, letter); };
  if ((text.size() == 1).is_true()) return is_upper(text[0]);
  return text.any(is_upper) && text.all([&](const Int& letter) {
    return implies(is_cased_in(text, letter), is_upper(letter));
  });
}

Value istitle(Step& step, Arguments arguments) {
  const Text text(step, arguments[0]);
  const auto fits = [&](const Int& at) {
    const Bool inside_word = at > 0 && is_cased_in(text, text[at - 1]);
    return select(inside_word, !text.is(Property::kTitle, text[at]),
                  !text.is(Property::kLower, text[at]));
  };
  return text.any([&](const Int& letter) { return is_cased_in(text, letter); }) &&
         throughout(step, 0, text.size(), fits);
}

Value lower(Step& step, Arguments arguments) { return in_case(step, arguments[0], Case::kLower); }
Value upper(Step& step, Arguments arguments) { return in_case(step, arguments[0], Case::kUpper); }
Value casefold(Step& step, Arguments arguments) { return in_case(step, arguments[0], Case::kFold); }

Value swapcase(Step& step, Arguments arguments) {
  const Text text(step, arguments[0]);
  const auto is_simple = [&](const Int& letter) {
    return maps_alone(text, letter, Case::kLower) && maps_alone(text, letter, Case::kUpper);
  };
  if (is_left_open(step, text) || (!text.is_bytes() && !step.decide(text.all(is_simple))))
    return Value::declined();
  return text.mapped([&](const Int& letter) {
    return select(
        text.is(Property::kUpper, letter), image_in(text, letter, Case::kLower),
        select(text.is(Property::kLower, letter), image_in(text, letter, Case::kUpper), letter));
  });
}

}  // namespace everypath::text_methods
