#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "model/operations.h"
#include "model/text/methods.h"

namespace everypath::text_methods {
namespace {

Value strip_ends(Step& step, Arguments arguments, bool left, bool right) {
  const Text text(step, arguments[0]);
  std::optional<Text> unwanted;
  if (arguments.size() > 1 && !arguments[1].is_none()) {
    unwanted = text_like(step, text, arguments[1]);
  }
  const auto stays = [&](const Int& at) {
    const Int letter = text[at];
    if (!unwanted) return !text.is(Property::kSpace, letter);
    return unwanted->all([&](const Int& other) { return other != letter; });
  };
  const Int start = left ? first_where(step, 0, text.size(), stays) : Int(0);
  if (!right) return text.part(start, text.size());
  const Int end = last_where(step, 0, text.size(), stays) + 1;
  return text.part(start, left ? max(start, end) : end);
}

}  // namespace

std::pair<Int, Int> next_word(Step& step, const Text& text, const Int& start) {
  const auto is_space = [&](const Int& at) { return text.is(Property::kSpace, text[at]); };
  const auto is_solid = [&](const Int& at) { return !is_space(at); };
  const Int first = first_where(step, start, text.size(), is_solid);
  return {first, first_where(step, first, text.size(), is_space)};
}

Value strip(Step& step, Arguments arguments) { return strip_ends(step, arguments, true, true); }
Value lstrip(Step& step, Arguments arguments) { return strip_ends(step, arguments, true, false); }
Value rstrip(Step& step, Arguments arguments) { return strip_ends(step, arguments, false, true); }

/// Of a list or tuple whose length is known.
Value join(Step& step, Arguments arguments) {
  const Text separator(step, arguments[0]);
  if (!arguments[1].is(Kind::kList) && !arguments[1].is(Kind::kTuple)) return Value::declined();
  const Sequence items = items_of(step, arguments[1]);
  if (!step.settle(items.size()).is_constant()) return Value::declined();
  std::vector<Value> parts;
  std::size_t position = 0;
  for (const Value& item : items.enumerate(step)) {
    if (position > 0) parts.push_back(separator.value());
    parts.push_back(text_of_kind(step, separator.kind(), item));
    if (!parts.back().is_bound()) {
      step.raise(Error::kTypeError, "sequence item {}: expected {}, {} found", position,
                 separator.is_bytes() ? "a bytes-like object" : "str instance",
                 type_name(step, item));
    }
    ++position;
  }
  return concatenate(step, separator.kind(), parts);
}

/// Of one letter by another, throughout.
Value replace(Step& step, Arguments arguments) {
  const Text text(step, arguments[0]);
  const Text before = text_like(step, text, arguments[1]);
  const Text after = text_like(step, text, arguments[2]);
  if (arguments.size() > 3 || !(before.size() == 1 && after.size() == 1).is_true()) {
    return Value::declined();
  }
  const Int from = before[0];
  const Int to = after[0];
  return text.mapped([&](const Int& letter) { return select(letter == from, to, letter); });
}

}  // namespace everypath::text_methods
