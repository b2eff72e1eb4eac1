#include "model/text/constant_methods.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/sequences/sequence.h"
#include "model/tables/constant_keys.h"
#include "model/text/text.h"

namespace everypath::constant_methods {

using View = std::u32string_view;
constexpr std::size_t kNowhere = View::npos;
constexpr char32_t kCaseBit = 'a' - 'A';

/// The arguments of one call. Once one of them has not been what was asked for, it is not plain.
class Call {
 public:
  Call(Step& step, Arguments arguments) : step_(step), arguments_(arguments), text_(text_at(0)) {}

  [[nodiscard]] bool is_plain() const { return is_plain_; }
  [[nodiscard]] View text() const { return text_; }
  [[nodiscard]] bool is_bytes() const { return arguments_[0].is(Kind::kBytes); }
  [[nodiscard]] bool is_given(std::size_t at) const {
    return at < arguments_.size() && !arguments_[at].is_none();
  }

  View text_in(const Value& value) {
    const std::optional<View> letters = packed_text(value);
    is_plain_ = is_plain_ && letters && value.is(arguments_[0].kind());
    return letters.value_or(View());
  }
  View text_at(std::size_t at) { return text_in(arguments_[at]); }

  std::int64_t number_at(std::size_t at, std::int64_t otherwise) {
    if (at >= arguments_.size()) return otherwise;
    is_plain_ = is_plain_ && arguments_[at].is_integral() && arguments_[at].as_int().is_immediate();
    return is_plain_ ? arguments_[at].as_int().immediate() : otherwise;
  }

  /// What the optional `start` and `end` of a search leave; nothing if they cross.
  std::optional<View> window() {
    const std::int64_t size = std::ssize(text_);
    const auto bound_at = [&](std::size_t at, std::int64_t otherwise) {
      const std::int64_t bound = is_given(at) ? number_at(at, 0) : otherwise;
      return bound < 0 ? std::max<std::int64_t>(bound + size, 0) : bound;
    };
    const std::int64_t start = bound_at(2, 0);
    const std::int64_t end = std::min(bound_at(3, size), size);
    return start <= end ? std::optional(text_.substr(start, end - start)) : std::nullopt;
  }

  [[nodiscard]] bool is_space(char32_t letter) const {
    if (letter == ' ' || (letter >= '\t' && letter <= '\r')) return true;
    if (is_bytes() || (letter > ' ' && letter <= kLastAscii)) return false;
    return has_property(letter, Property::kSpace, step_.python()).is_true();
  }

  [[nodiscard]] Value make(std::u32string letters) const {
    return make_text(arguments_[0].kind(), std::move(letters));
  }
  /// `letters` lie inside the text.
  [[nodiscard]] Value part(View letters) const {
    step_.budget().tick();
    return letters.size() == text_.size() ? arguments_[0] : make(std::u32string(letters));
  }
  void reserve(double letters) const {
    constexpr double kWorthReserving = 1 << 12;
    if (letters > kWorthReserving) step_.budget().reserve(letters * sizeof(char32_t));
  }

 private:
  Step& step_;
  Arguments arguments_;
  bool is_plain_ = true;
  View text_;
};

/// `memmem` takes linear time, which `View::find` does not.
std::size_t find_first(View text, View needle, std::size_t from = 0) {
  constexpr std::size_t kShortNeedle = 16;
  if (needle.size() <= kShortNeedle) return text.find(needle, from);
  const auto* const start = reinterpret_cast<const char*>(text.data());
  for (; from < text.size(); ++from) {
    const void* const found = memmem(&text[from], (text.size() - from) * sizeof(char32_t),
                                     needle.data(), needle.size() * sizeof(char32_t));
    if (!found) break;
    const auto offset = static_cast<std::size_t>(static_cast<const char*>(found) - start);
    from = offset / sizeof(char32_t);
    if (offset % sizeof(char32_t) == 0) return from;
  }
  return kNowhere;
}

std::size_t find_from(Side side, View text, View needle) {
  return side == Side::kLeft ? find_first(text, needle) : text.rfind(needle);
}

View without_ends(View text, Side side, FunctionRef<bool(char32_t)> is_unwanted) {
  while (side != Side::kRight && !text.empty() && is_unwanted(text.front())) text.remove_prefix(1);
  while (side != Side::kLeft && !text.empty() && is_unwanted(text.back())) text.remove_suffix(1);
  return text;
}

/// From `side` inwards.
std::vector<Value> words_of(const Call& call, Side side, std::int64_t cuts) {
  const auto is_space = [&](char32_t letter) { return call.is_space(letter); };
  std::vector<Value> words;
  View rest = without_ends(call.text(), side, is_space);
  for (; !rest.empty() && cuts != 0; --cuts) {
    const View after = without_ends(rest, side, [&](char32_t letter) { return !is_space(letter); });
    const std::size_t size = rest.size() - after.size();
    words.push_back(call.part(rest.substr(side == Side::kLeft ? 0 : after.size(), size)));
    rest = without_ends(after, side, is_space);
  }
  if (!rest.empty()) words.push_back(call.part(rest));
  return words;
}

std::vector<Value> pieces_of(const Call& call, View separator, Side side, std::int64_t cuts) {
  std::vector<Value> pieces;
  View rest = call.text();
  for (; cuts != 0; --cuts) {
    const std::size_t at = find_from(side, rest, separator);
    if (at == kNowhere) break;
    const View before = rest.substr(0, at);
    const View after = rest.substr(at + separator.size());
    pieces.push_back(call.part(side == Side::kLeft ? before : after));
    rest = side == Side::kLeft ? after : before;
  }
  pieces.push_back(call.part(rest));
  return pieces;
}

bool is_ascii_letter(char32_t letter) { return (letter | kCaseBit) - 'a' <= 'z' - 'a'; }

/// With each letter in upper case where `is_upper` says so of its place, and else in lower case.
Value recased(Step& step, Arguments arguments, FunctionRef<bool(View, std::size_t)> is_upper) {
  const Call call(step, arguments);
  const View text = call.text();
  const auto is_ascii = [](char32_t letter) { return letter <= kLastAscii; };
  if (!call.is_plain() || !(call.is_bytes() || std::ranges::all_of(text, is_ascii))) {
    return Value::declined();
  }
  std::u32string letters(text);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_ascii_letter(text[at])) continue;
    letters[at] = is_upper(text, at) ? text[at] & ~kCaseBit : text[at] | kCaseBit;
  }
  return call.make(std::move(letters));
}

Value translate_bytes(Call& call) {
  constexpr std::size_t kTableSize = 256;
  const View table = call.text_at(1);
  if (!call.is_plain() || table.size() != kTableSize) return Value::declined();
  std::u32string letters(call.text());
  for (char32_t& letter : letters) letter = table[letter];
  return call.make(std::move(letters));
}

Value contains(Step& step, Arguments arguments) {
  Call call(step, arguments);
  const View needle = call.text_at(1);
  return call.is_plain() ? Bool(find_first(call.text(), needle) != kNowhere) : Value::declined();
}

template <Side side>
Value has_affix(Step& step, Arguments arguments) {
  Call call(step, arguments);
  const std::optional<View> window = call.window();
  const auto matches = [&](const Value& given) {
    const View affix = call.text_in(given);
    return window && (side == Side::kLeft ? window->starts_with(affix) : window->ends_with(affix));
  };
  const std::vector<Value>* affixes =
      arguments[1].is(Kind::kTuple) ? items_of(step, arguments[1]).items() : nullptr;
  const bool is_found = affixes ? std::ranges::any_of(*affixes, matches) : matches(arguments[1]);
  return call.is_plain() ? Bool(is_found) : Value::declined();
}

template <Side side>
Value find(Step& step, Arguments arguments) {
  Call call(step, arguments);
  const View needle = call.text_at(1);
  const std::optional<View> window = call.window();
  if (!call.is_plain()) return Value::declined();
  const std::size_t at = window ? find_from(side, *window, needle) : kNowhere;
  return at == kNowhere ? Int(-1) : Int(window->data() - call.text().data() + at);
}

template <Side side>
Value index(Step& step, Arguments arguments) {
  const Value at = find<side>(step, arguments);
  return at.is(Kind::kInt) && (at.as_int() >= 0).is_true() ? at : Value::declined();
}

Value count(Step& step, Arguments arguments) {
  Call call(step, arguments);
  const View needle = call.text_at(1);
  const std::optional<View> window = call.window();
  if (!call.is_plain() || !window || needle.empty()) return Value::declined();
  std::int64_t total = 0;
  for (std::size_t at = 0; (at = find_first(*window, needle, at)) != kNowhere;
       at += needle.size()) {
    ++total;
  }
  return Int(total);
}

template <Side side>
Value partition(Step& step, Arguments arguments) {
  Call call(step, arguments);
  const View separator = call.text_at(1);
  if (!call.is_plain() || separator.empty()) return Value::declined();
  const std::size_t at = find_from(side, call.text(), separator);
  if (at != kNowhere) {
    return make_tuple({call.part(call.text().substr(0, at)), arguments[1],
                       call.part(call.text().substr(at + separator.size()))});
  }
  const Value empty = call.make({});
  return side == Side::kLeft ? make_tuple({arguments[0], empty, empty})
                             : make_tuple({empty, empty, arguments[0]});
}

template <Side side>
Value strip(Step& step, Arguments arguments) {
  Call call(step, arguments);
  const std::optional<View> unwanted =
      call.is_given(1) ? std::optional(call.text_at(1)) : std::nullopt;
  if (!call.is_plain()) return Value::declined();
  return call.part(without_ends(call.text(), side, [&](char32_t letter) {
    return unwanted ? unwanted->find(letter) != kNowhere : call.is_space(letter);
  }));
}

template <Side side>
Value split(Step& step, Arguments arguments) {
  Call call(step, arguments);
  const View separator = call.is_given(1) ? call.text_at(1) : View();
  const std::int64_t cuts = call.number_at(2, -1);
  if (!call.is_plain() || (call.is_given(1) && separator.empty())) return Value::declined();
  std::vector<Value> pieces =
      separator.empty() ? words_of(call, side, cuts) : pieces_of(call, separator, side, cuts);
  if (side == Side::kRight) std::ranges::reverse(pieces);
  return make_list(step, Sequence(std::move(pieces)));
}

Value splitlines(Step& step, Arguments arguments) {
  Call call(step, arguments);
  const std::int64_t keeps_ends = call.number_at(1, 0);
  if (!call.is_plain() || keeps_ends < 0 || keeps_ends > 1) return Value::declined();
  const View breaks = call.is_bytes() ? U"\n\r" : U"\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029";
  std::vector<Value> lines;
  for (View rest = call.text(); !rest.empty();) {
    const std::size_t end = std::min(rest.find_first_of(breaks), rest.size());
    const std::size_t after =
        std::min(end + (rest.substr(end).starts_with(U"\r\n") ? 2 : 1), rest.size());
    lines.push_back(call.part(rest.substr(0, keeps_ends == 1 ? after : end)));
    rest.remove_prefix(after);
  }
  return make_list(step, Sequence(std::move(lines)));
}

Value join(Step& step, Arguments arguments) {
  Call call(step, arguments);
  if (!arguments[1].is(Kind::kList) && !arguments[1].is(Kind::kTuple)) return Value::declined();
  const Sequence items = items_of(step, arguments[1]);
  if (!items.items()) return Value::declined();
  std::size_t size = 0;
  for (const Value& item : *items.items()) size += call.text_in(item).size() + call.text().size();
  if (!call.is_plain()) return Value::declined();
  if (items.items()->size() == 1) return items.items()->front();
  call.reserve(static_cast<double>(size));
  std::u32string letters;
  letters.reserve(size);
  for (const Value& item : *items.items()) {
    if (&item != items.items()->data()) letters += call.text();
    letters += *packed_text(item);
  }
  return call.make(std::move(letters));
}

Value replace(Step& step, Arguments arguments) {
  Call call(step, arguments);
  const View before = call.text_at(1);
  const View after = call.text_at(2);
  std::int64_t times = call.number_at(3, -1);
  if (!call.is_plain() || before.empty()) return Value::declined();
  std::u32string letters;
  View rest = call.text();
  for (std::size_t at = 0; times != 0 && (at = find_first(rest, before)) != kNowhere; --times) {
    step.budget().tick();
    const std::size_t needed = letters.size() + at + after.size();
    if (needed > letters.capacity()) call.reserve(2.0 * static_cast<double>(needed));
    letters.append(rest.substr(0, at)).append(after);
    rest.remove_prefix(at + before.size());
  }
  if (rest.size() == call.text().size()) return arguments[0];
  return call.make(std::move(letters.append(rest)));
}

template <Side side>
Value justify(Step& step, Arguments arguments) {
  Call call(step, arguments);
  const std::int64_t width = call.number_at(1, 0);
  const View fill = arguments.size() > 2 ? call.text_at(2) : U" ";
  if (!call.is_plain() || fill.size() != 1) return Value::declined();
  const std::int64_t margin = width - std::ssize(call.text());
  if (margin <= 0) return arguments[0];
  call.reserve(static_cast<double>(width));
  const std::int64_t left =
      side == Side::kLeft ? 0 : (side == Side::kRight ? margin : (margin + width % 2) / 2);
  std::u32string letters(width, fill.front());
  std::ranges::copy(call.text(), letters.begin() + left);
  return call.make(std::move(letters));
}

Value translate(Step& step, Arguments arguments) {
  Call call(step, arguments);
  if (!call.is_plain() || arguments.size() > 2) return Value::declined();
  if (call.is_bytes()) return translate_bytes(call);
  if (!arguments[1].is(Kind::kDict)) return Value::declined();
  const auto& table = step.read<HashTable>(arguments[1]);
  std::u32string letters;
  for (const char32_t letter : call.text()) {
    step.budget().tick();
    const std::optional<ConstantSearch> search = search_constant_key(table, Int(letter));
    if (!search) return Value::declined();
    const Value image = search->is_found() ? table.entry(search->number).value : Int(letter);
    if (image.is_small_int() && image.small_int() >= 0 && image.small_int() <= kLastCodePoint) {
      letters += static_cast<char32_t>(image.small_int());
    } else if (!image.is_none()) {
      letters += call.text_in(image);
    }
  }
  return call.is_plain() ? call.make(std::move(letters)) : Value::declined();
}

Value lower(Step& step, Arguments arguments) {
  return recased(step, arguments, [](View /*text*/, std::size_t /*at*/) { return false; });
}

Value upper(Step& step, Arguments arguments) {
  return recased(step, arguments, [](View /*text*/, std::size_t /*at*/) { return true; });
}

Value title(Step& step, Arguments arguments) {
  return recased(step, arguments, [](View text, std::size_t at) {
    return at == 0 || !is_ascii_letter(text[at - 1]);
  });
}

Value capitalize(Step& step, Arguments arguments) {
  return recased(step, arguments, [](View /*text*/, std::size_t at) { return at == 0; });
}

template Value has_affix<Side::kLeft>(Step&, Arguments);
template Value has_affix<Side::kRight>(Step&, Arguments);
template Value find<Side::kLeft>(Step&, Arguments);
template Value find<Side::kRight>(Step&, Arguments);
template Value index<Side::kLeft>(Step&, Arguments);
template Value index<Side::kRight>(Step&, Arguments);
template Value partition<Side::kLeft>(Step&, Arguments);
template Value partition<Side::kRight>(Step&, Arguments);
template Value strip<Side::kLeft>(Step&, Arguments);
template Value strip<Side::kRight>(Step&, Arguments);
template Value strip<Side::kBoth>(Step&, Arguments);
template Value split<Side::kLeft>(Step&, Arguments);
template Value split<Side::kRight>(Step&, Arguments);
template Value justify<Side::kLeft>(Step&, Arguments);
template Value justify<Side::kRight>(Step&, Arguments);
template Value justify<Side::kBoth>(Step&, Arguments);

}  // namespace everypath::constant_methods
