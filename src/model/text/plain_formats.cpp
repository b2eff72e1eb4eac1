#include "model/text/plain_formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/sequences/sequence.h"
#include "model/tables/lookup.h"
#include "model/text/printing.h"
#include "model/text/text.h"

namespace everypath::plain_formats {
namespace {

using View = std::u32string_view;

/// Takes the first letter if it is one of `options`; else it gives 0.
char32_t take_one_of(View& text, View options) {
  if (text.empty() || options.find(text.front()) == View::npos) return 0;
  return std::exchange(text, text.substr(1)).front();
}

/// It leaves the digits of a large number untaken, which makes the rest look malformed.
std::optional<int> take_small_number(View& text) {
  constexpr int kMostDigits = 3;
  std::optional<int> number;
  for (int digits = 0; digits < kMostDigits; ++digits) {
    const char32_t digit = take_one_of(text, U"0123456789");
    if (digit == 0) break;
    number = number.value_or(0) * 10 + static_cast<int>(digit - '0');
  }
  return number;
}

struct Layout {
  char32_t fill = ' ';
  char32_t align = 0;
  bool shows_plus = false;
  int width = 0;
  std::optional<int> precision;
  char32_t kind = 0;

  /// Takes the width and the precision.
  bool take_sizes(View& text) {
    width = take_small_number(text).value_or(0);
    if (take_one_of(text, U".") == 0) return true;
    precision = take_small_number(text);
    return precision.has_value();
  }

  [[nodiscard]] Value padded(View sign, View body, char32_t usual_align) const {
    const std::size_t size = sign.size() + body.size();
    const std::size_t margin = std::max<std::size_t>(width, size) - size;
    const char32_t side = align != 0 ? align : usual_align;
    const std::size_t left = side == '>' ? margin : (side == '^' ? margin / 2 : 0);
    const std::size_t inside = side == '=' ? margin : 0;
    std::u32string letters(left, fill);
    letters.append(sign).append(inside, fill).append(body).append(margin - left - inside, fill);
    return make_text(Kind::kStr, std::move(letters));
  }
};

std::optional<std::string> digits_of_int(std::int64_t magnitude, const Layout& layout) {
  if (layout.precision) return std::nullopt;
  if (layout.kind == 0 || layout.kind == 'd') return fmt::format("{}", magnitude);
  if (layout.kind == 'x') return fmt::format("{:x}", magnitude);
  if (layout.kind == 'X') return fmt::format("{:X}", magnitude);
  if (layout.kind == 'o') return fmt::format("{:o}", magnitude);
  if (layout.kind == 'b') return fmt::format("{:b}", magnitude);
  return std::nullopt;
}

Value lay_out_number(const Value& value, const Layout& layout) {
  std::optional<std::string> digits;
  bool is_negative = false;
  if (value.is(Kind::kInt) && value.as_int().is_immediate()) {
    is_negative = value.as_int().immediate() < 0;
    digits = digits_of_int(std::abs(value.as_int().immediate()), layout);
  } else if (value.is(Kind::kFloat) && layout.kind == 'f') {
    const double number = value.as_double().value_or(NAN);
    is_negative = std::signbit(number);
    if (std::isfinite(number)) {
      digits = fmt::format("{:.{}f}", std::abs(number), layout.precision.value_or(6));
    }
  }
  if (!digits) return Value::declined();
  return layout.padded(is_negative ? U"-" : (layout.shows_plus ? U"+" : U""),
                       std::u32string(digits->begin(), digits->end()), '>');
}

Value lay_out_text(const Value& text, const Layout& layout, char32_t usual_align) {
  if (!text.is(Kind::kStr) || layout.shows_plus || layout.align == '=') return Value::declined();
  if (layout.width == 0 && !layout.precision) return text;
  const std::optional<View> letters = packed_text(text);
  if (!letters) return Value::declined();
  return layout.padded({}, layout.precision ? letters->substr(0, *layout.precision) : *letters,
                       usual_align);
}

std::optional<Layout> read_specification(View text) {
  constexpr View kAligns = U"<>^=";
  Layout layout;
  if (text.size() > 1 && kAligns.find(text[1]) != View::npos) {
    layout.fill = std::exchange(text, text.substr(1)).front();
  }
  layout.align = take_one_of(text, kAligns);
  layout.shows_plus = take_one_of(text, U"+") != 0;
  if (take_one_of(text, U"0") != 0) {
    if (layout.align != 0) return std::nullopt;
    layout.fill = '0';
    layout.align = '=';
  }
  if (!layout.take_sizes(text)) return std::nullopt;
  layout.kind = take_one_of(text, U"sdxXobf");
  return text.empty() ? std::optional(layout) : std::nullopt;
}

/// Unbound if it is absent, or if only Python code could tell.
Value value_named(Step& step, const Value& table, View name) {
  if (!table.is(Kind::kDict)) return {};
  const Lookup lookup(step, table, make_str(name));
  return lookup.needs_python() || !lookup.is_present().is_true() ? Value() : lookup.value_or({});
}

/// What follows a `%`, from its flags on.
Value directive(Step& step, View& text, const Value& value) {
  Layout layout;
  bool is_left = false;
  bool has_zeros = false;
  while (const char32_t flag = take_one_of(text, U"-+0")) {
    (flag == '-' ? is_left : (flag == '0' ? has_zeros : layout.shows_plus)) = true;
  }
  if (!layout.take_sizes(text)) return Value::declined();
  layout.kind = take_one_of(text, U"srdxXof");
  if (is_left) layout.align = '<';
  if (layout.kind == 's') return lay_out_text(scalar_str(step, value), layout, '>');
  if (layout.kind == 'r') return lay_out_text(scalar_repr(step, value), layout, '>');
  if (layout.kind == 0) return Value::declined();
  const bool is_bare = layout.width == 0 && !layout.precision && !layout.shows_plus;
  if (is_bare && layout.kind == 'd' && value.is(Kind::kInt)) return scalar_str(step, value);
  if (has_zeros && !is_left) {
    layout.fill = '0';
    layout.align = '=';
  }
  return lay_out_number(value, layout);
}

}  // namespace

Value field(Step& step, const Value& value, char32_t conversion, View specification) {
  if (conversion == 'r') return field(step, scalar_repr(step, value), 0, specification);
  if (conversion == 's') return field(step, scalar_str(step, value), 0, specification);
  if (conversion != 0) return Value::declined();
  if (specification.empty()) return scalar_str(step, value);
  const std::optional<Layout> layout = read_specification(specification);
  if (!layout) return Value::declined();
  const bool is_for_text = layout->kind == 0 || layout->kind == 's';
  return value.is(Kind::kStr) && is_for_text ? lay_out_text(value, *layout, '<')
                                             : lay_out_number(value, *layout);
}

Value fill(Step& step, const Value& text, const Value& positional, const Value& named) {
  const std::vector<Value>* values = items_of(step, positional).items();
  if (!packed_text(text) || !values) return Value::declined();
  View rest = *packed_text(text);
  std::vector<Value> parts;
  std::size_t automatic = 0;
  bool is_manual = false;
  for (std::size_t at = 0; (at = rest.find_first_of(U"{}")) != View::npos;) {
    const bool is_doubled = at + 1 < rest.size() && rest[at + 1] == rest[at];
    parts.push_back(make_str(rest.substr(0, at + (is_doubled ? 1 : 0))));
    const std::size_t end = is_doubled ? at + 1 : rest.find_first_of(U"{}", at + 1);
    if (end == View::npos || (!is_doubled && (rest[at] != '{' || rest[end] != '}'))) {
      return Value::declined();
    }
    View inside = std::exchange(rest, rest.substr(end + 1)).substr(at + 1, end - at - 1);
    if (is_doubled) continue;

    View name = inside.substr(0, inside.find_first_of(U"!:"));
    inside.remove_prefix(name.size());
    const bool converts = take_one_of(inside, U"!") != 0;
    const char32_t conversion = converts ? take_one_of(inside, U"rs") : 0;
    if ((converts && conversion == 0) || (!inside.empty() && take_one_of(inside, U":") == 0)) {
      return Value::declined();
    }
    const bool is_automatic = name.empty();
    const std::optional<int> number = take_small_number(name);
    is_manual = is_manual || number;
    Value value;
    if (name.empty()) {
      const std::size_t position = is_automatic ? automatic++ : *number;
      if (position < values->size() && !(is_manual && automatic > 0)) value = (*values)[position];
    } else if (!number && name.front() <= kLastAscii && name.find_first_of(U".[") == View::npos) {
      value = value_named(step, named, name);
    }
    parts.push_back(field(step, value, conversion, inside));
    if (parts.back().is(Kind::kDeclined)) return Value::declined();
  }
  parts.push_back(make_str(rest));
  return concatenate(step, Kind::kStr, parts);
}

Value interpolate(Step& step, const Value& text, const Value& given) {
  const std::vector<Value> alone{given};
  const auto* values = given.is(Kind::kTuple) ? items_of(step, given).items() : &alone;
  if (!text.is(Kind::kStr) || !packed_text(text) || !values) return Value::declined();
  View rest = *packed_text(text);
  std::vector<Value> parts;
  std::size_t taken = 0;
  for (std::size_t at = 0; (at = rest.find('%')) != View::npos;) {
    const bool is_doubled = rest.substr(at).starts_with(U"%%");
    parts.push_back(make_str(rest.substr(0, at + (is_doubled ? 1 : 0))));
    rest.remove_prefix(at + (is_doubled ? 2 : 1));
    if (is_doubled) continue;
    Value value;
    if (take_one_of(rest, U"(") != 0) {
      const View name = rest.substr(0, rest.find_first_of(U"()"));
      rest.remove_prefix(name.size());
      if (take_one_of(rest, U")") != 0) value = value_named(step, given, name);
    } else if (taken < values->size()) {
      value = (*values)[taken++];
    }
    parts.push_back(directive(step, rest, value));
    if (parts.back().is(Kind::kDeclined)) return Value::declined();
  }
  if (taken < values->size() && !given.is(Kind::kDict)) return Value::declined();
  parts.push_back(make_str(rest));
  return concatenate(step, Kind::kStr, parts);
}

}  // namespace everypath::plain_formats
