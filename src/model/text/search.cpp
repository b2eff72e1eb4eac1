#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/operations.h"
#include "model/sequences/sequence_operations.h"
#include "model/sequences/views.h"
#include "model/text/methods.h"

namespace everypath::text_methods {
namespace {

enum class From : std::uint8_t { kLeft, kRight };

/// The stretch of a text that a search looks at. Nothing lies in it if `start > end`, not even an
/// empty piece.
struct Window {
  Int start;
  Int end;
};

/// From the optional `start` and `end` that follow the first argument of a method.
Window window_of(Step& step, const Text& text, Arguments arguments) {
  const Int& size = text.size();
  const Value given = payload_of(step, arguments.optional(2));
  Int start = clamp_bound(step, given, size, 0);
  if (given.is_integral()) start = select(given.as_int() > size, size + 1, start);
  return {step.settle(start), step.settle(clamp_bound(step, arguments.optional(3), size, size))};
}

/// In bytes, an int stands for the one byte.
Text needle_of(Step& step, const Text& text, const Value& wanted) {
  if (!text.is_bytes() || !is_index(step, wanted)) return text_like(step, text, wanted);
  const Int byte = as_index(step, wanted);
  if (!step.decide(byte >= 0 && byte <= UINT8_MAX)) {
    step.raise(Error::kValueError, "byte must be in range(0, 256)");
  }
  return {step, make_sequence(Kind::kBytes, Sequence(std::vector<Value>{byte}))};
}

Bool has_affix(const Text& text, const Window& window, const Text& affix, From side) {
  const Bool fits = window.start + affix.size() <= window.end;
  if (fits.is_false()) return false;
  return fits && text.has_at(side == From::kLeft ? window.start : window.end - affix.size(), affix);
}

Value has_any_affix(Step& step, Arguments arguments, From side) {
  const std::string_view method = side == From::kLeft ? "startswith" : "endswith";
  const Text text(step, arguments[0]);
  const Window window = window_of(step, text, arguments);
  if (const Value affix = text_of_kind(step, text.kind(), arguments[1]); affix.is_bound()) {
    return has_affix(text, window, Text(step, affix), side);
  }
  const Value given = payload_of(step, arguments[1]);
  if (!given.is(Kind::kTuple)) {
    step.raise(Error::kTypeError, "{0} first arg must be {1} or a tuple of {1}, not {2}", method,
               text.is_bytes() ? "bytes" : "str", type_name(step, arguments[1]));
  }
  Bool found = false;
  for (const Value& affix : items_of(step, given).enumerate(step)) {
    // An item of the wrong type goes unnoticed after a match.
    if (!text_of_kind(step, text.kind(), affix).is_bound() && step.decide(found)) return Bool(true);
    found = found || has_affix(text, window, text_like(step, text, affix), side);
  }
  return found;
}

/// Where `needle` occurs in the window, or -1.
Int locate(Step& step, const Text& text, const Window& window, const Text& needle, From side) {
  const Int& low = window.start;
  const Int high = step.settle(max(low, window.end - needle.size() + 1));
  const auto occurs = [&](const Int& at) { return text.has_at(at, needle); };
  const Int at = (side == From::kLeft ? first_where : last_where)(step, low, high, occurs);
  return select(side == From::kLeft ? at < high : at >= low, at, Int(-1));
}

Int locate_argument(Step& step, Arguments arguments, From side) {
  const Text text(step, arguments[0]);
  const Window window = window_of(step, text, arguments);
  return locate(step, text, window, needle_of(step, text, arguments[1]), side);
}

Int locate_or_raise(Step& step, Arguments arguments, From side) {
  Int at = locate_argument(step, arguments, side);
  if (step.decide(at >= 0)) return at;
  step.raise(Error::kValueError, "{} not found",
             arguments[0].is(Kind::kBytes) ? "subsection" : "substring");
}

Value cut_in_three(Step& step, Arguments arguments, From side) {
  const Text text(step, arguments[0]);
  const Text separator = text_like(step, text, arguments[1]);
  if (step.decide(separator.size() == 0)) step.raise(Error::kValueError, "empty separator");
  const Int at = locate(step, text, {0, text.size()}, separator, side);
  const Int width = select(at >= 0, separator.size(), Int(0));
  const Int start = select(at >= 0, at, side == From::kLeft ? text.size() : Int(0));
  return make_tuple(
      {text.part(0, start), separator.part(0, width), text.part(start + width, text.size())});
}

Value without_affix(Step& step, Arguments arguments, From side) {
  const Text text(step, arguments[0]);
  const Text affix = text_like(step, text, arguments[1]);
  const Int width = select(has_affix(text, {0, text.size()}, affix, side), affix.size(), Int(0));
  return side == From::kLeft ? text.part(width, text.size()) : text.part(0, text.size() - width);
}

}  // namespace

Bool contains(Step& step, const Text& text, const Value& wanted) {
  if (!text.is_bytes() && !payload_of(step, wanted).is(Kind::kStr)) {
    step.raise(Error::kTypeError, "'in <string>' requires string as left operand, not {}",
               type_name(step, wanted));
  }
  const Text needle = needle_of(step, text, wanted);
  return !throughout(step, 0, text.size() - needle.size() + 1,
                     [&](const Int& at) { return !text.has_at(at, needle); });
}

Value startswith(Step& step, Arguments arguments) {
  return has_any_affix(step, arguments, From::kLeft);
}
Value endswith(Step& step, Arguments arguments) {
  return has_any_affix(step, arguments, From::kRight);
}
Value find(Step& step, Arguments arguments) {
  return locate_argument(step, arguments, From::kLeft);
}
Value rfind(Step& step, Arguments arguments) {
  return locate_argument(step, arguments, From::kRight);
}
Value index(Step& step, Arguments arguments) {
  return locate_or_raise(step, arguments, From::kLeft);
}
Value rindex(Step& step, Arguments arguments) {
  return locate_or_raise(step, arguments, From::kRight);
}
Value partition(Step& step, Arguments arguments) {
  return cut_in_three(step, arguments, From::kLeft);
}
Value rpartition(Step& step, Arguments arguments) {
  return cut_in_three(step, arguments, From::kRight);
}
Value removeprefix(Step& step, Arguments arguments) {
  return without_affix(step, arguments, From::kLeft);
}
Value removesuffix(Step& step, Arguments arguments) {
  return without_affix(step, arguments, From::kRight);
}

Value count(Step& step, Arguments arguments) {
  const Text text(step, arguments[0]);
  const Window window = window_of(step, text, arguments);
  const Text needle = needle_of(step, text, arguments[1]);
  if (step.decide(needle.size() == 0)) return max(window.end - window.start + 1, 0);
  // Occurrences can overlap only if the first letter comes again; then they must be found in turn.
  const Bool is_borderless =
      throughout(step, 1, needle.size(), [&](const Int& at) { return needle[at] != needle[0]; });
  if (!is_borderless.is_true()) return Value::declined();
  const auto one_if_at = [&](const Int& at) {
    return std::optional(to_int(text.has_at(at, needle)));
  };
  return step.sum_over(window.start, window.end - needle.size() + 1, one_if_at).value();
}

}  // namespace everypath::text_methods
