#include "native/sre/parser.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "model/text/unicode.h"
#include "support/override.h"
#include "support/python_rules.h"

namespace everypath::sre {
namespace {

constexpr std::int64_t kIgnoreCase = 2;
constexpr std::int64_t kLocale = 4;
constexpr std::int64_t kMultiline = 8;
constexpr std::int64_t kDotAll = 16;
constexpr std::int64_t kUnicode = 32;
constexpr std::int64_t kVerbose = 64;
constexpr std::int64_t kAscii = 256;
constexpr std::int64_t kAlphabetFlags = kLocale | kUnicode | kAscii;
constexpr std::int64_t kKnownFlags = kAlphabetFlags | kIgnoreCase | kMultiline | kDotAll | kVerbose;

constexpr std::int64_t kMaxRepeat = UINT32_MAX;
constexpr char32_t kEndOfPattern = kLastCodePoint + 1;

struct Declined {};

void require(bool condition) {
  if (!condition) throw Declined();
}

bool is_among(char32_t letter, std::u32string_view letters) {
  return letters.find(letter) != std::u32string_view::npos;
}

bool is_ascii_letter(char32_t letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

std::optional<int> digit_value(char32_t letter, int radix) {
  if (letter >= '0' && letter <= '9' && static_cast<int>(letter - '0') < radix) return letter - '0';
  const int value = is_ascii_letter(letter) ? static_cast<int>((letter | 0x20) - 'a') + 10 : radix;
  return value < radix ? std::optional(value) : std::nullopt;
}

std::int64_t capped_product(std::int64_t left, std::int64_t right) {
  return right != 0 && left > Extent::kUnbounded / right ? Extent::kUnbounded : left * right;
}

Extent either(const Extent& left, const Extent& right) {
  return {std::min(left.least, right.least), std::max(left.most, right.most)};
}

Expression around(Form form, Expression body) {
  Expression made{.form = form, .width = body.width};
  made.parts.push_back(std::move(body));
  return made;
}

Expression letter_of(CharSet::Members members) {
  return {.form = Form::kLetter, .width = {1, 1}, .set = CharSet(std::move(members))};
}

Expression sequence_of(std::vector<Expression> parts) {
  if (parts.size() == 1) return std::move(parts.front());
  Extent width;
  for (const Expression& part : parts) {
    width = {std::min(width.least + part.width.least, Extent::kUnbounded),
             std::min(width.most + part.width.most, Extent::kUnbounded)};
  }
  return {.form = Form::kSequence, .parts = std::move(parts), .width = width};
}

Expression choice_of(std::vector<Expression> parts) {
  if (parts.size() == 1) return std::move(parts.front());
  const auto is_plain_set = [](const Expression& part) {
    return part.set && !part.set->members().is_negated;
  };
  if (std::ranges::all_of(parts, is_plain_set)) {
    CharSet::Members all;
    for (const Expression& part : parts) {
      std::ranges::copy(part.set->members().ranges, std::back_inserter(all.ranges));
      std::ranges::copy(part.set->members().categories, std::back_inserter(all.categories));
    }
    return letter_of(std::move(all));
  }
  Extent width = parts.front().width;
  for (const Expression& part : parts) width = either(width, part.width);
  return {.form = Form::kChoice, .parts = std::move(parts), .width = width};
}

Expression repeat_of(Expression body, Extent rounds) {
  Expression repeat = around(Form::kRepeat, std::move(body));
  repeat.rounds = rounds;
  repeat.width = {capped_product(repeat.width.least, rounds.least),
                  capped_product(repeat.width.most, rounds.most)};
  return repeat;
}

/// CPython gives up neither a round nor anything inside one.
Expression possessive_repeat_of(Expression body, Extent rounds) {
  if (body.form != Form::kLetter) body = around(Form::kAtomic, std::move(body));
  return around(Form::kAtomic, repeat_of(std::move(body), rounds));
}

class Parser {
 public:
  Parser(std::u32string_view pattern, const ParseOptions& options)
      : pattern_(pattern), options_(options), flags_(options.flags) {
    groups_.resize(options.numbered_groups.value_or(0) + 1);
  }

  SyntaxTree run() && {
    require((flags_ & ~kKnownFlags) == 0);
    read_global_flags();
    if (!options_.is_bytes && !has(kAscii)) flags_ |= kUnicode;
    require(!has(options_.is_bytes ? kUnicode : kLocale));
    require(!has(kAscii) || !has(kUnicode | kLocale));
    Expression root = read_choice();
    require(peek() == kEndOfPattern && highest_condition_ < groups_.size());
    groups_.front().width = root.width;
    return {std::move(root), std::move(groups_), flags_};
  }

 private:
  [[nodiscard]] bool has(std::int64_t flags) const { return (flags_ & flags) != 0; }
  /// The locale is taken to be C or UTF-8, in which only ASCII bytes are letters.
  [[nodiscard]] Alphabet alphabet() const { return {!has(kUnicode), options_.python}; }

  [[nodiscard]] char32_t peek(std::size_t ahead = 0) const {
    return at_ + ahead < pattern_.size() ? pattern_[at_ + ahead] : kEndOfPattern;
  }
  char32_t take() {
    require(at_ < pattern_.size());
    return pattern_[at_++];
  }
  bool accept(std::u32string_view text) {
    if (!pattern_.substr(at_).starts_with(text)) return false;
    at_ += text.size();
    return true;
  }

  /// Takes up to `longest` digits.
  std::optional<std::int64_t> read_number(int radix, std::size_t longest) {
    std::optional<std::int64_t> number;
    for (; longest > 0 && digit_value(peek(), radix); --longest) {
      number = std::min(number.value_or(0) * radix + *digit_value(take(), radix), kMaxRepeat);
    }
    return number;
  }

  void skip_until(char32_t last) {
    while (peek() != last && peek() != kEndOfPattern) {
      if (take() == '\\') take();
    }
  }

  void skip_comments() {
    while (true) {
      if (has(kVerbose) && is_among(peek(), U" \t\n\r\v\f")) {
        take();
      } else if (has(kVerbose) && peek() == '#') {
        skip_until('\n');
      } else if (accept(U"(?#")) {
        skip_until(')');
        take();
      } else {
        return;
      }
    }
  }

  std::int64_t read_flags() {
    constexpr std::u32string_view kLetters = U"iLmsuxa";
    constexpr std::int64_t kFlags[] = {kIgnoreCase, kLocale,  kMultiline, kDotAll,
                                       kUnicode,    kVerbose, kAscii};
    std::int64_t flags = 0;
    while (is_among(peek(), kLetters)) {
      const std::int64_t flag = kFlags[kLetters.find(take())];
      require(flag != (options_.is_bytes ? kUnicode : kLocale));
      require((flag & kAlphabetFlags) == 0 || (flags & kAlphabetFlags) == 0);
      flags |= flag;
    }
    return flags;
  }

  void read_global_flags() {
    while (true) {
      skip_comments();
      const std::size_t start = at_;
      const std::int64_t flags = accept(U"(?") ? read_flags() : 0;
      if (flags == 0 || !accept(U")")) {
        at_ = start;
        return;
      }
      flags_ |= flags;
    }
  }

  Expression read_choice() {
    // `re._parser` recurses too, so it says where a deeper pattern is too deep.
    const Override deeper(depth_, depth_ + 1);
    require(depth_ < (options_.numbered_groups ? 2000 : 100));
    std::vector<Expression> options;
    do {
      options.push_back(read_sequence());
    } while (accept(U"|"));
    return choice_of(std::move(options));
  }

  Expression read_sequence() {
    std::vector<Expression> parts;
    bool can_repeat = false;
    for (skip_comments(); peek() != kEndOfPattern && !is_among(peek(), U"|)"); skip_comments()) {
      if (const std::optional<Extent> rounds = read_rounds()) {
        require(std::exchange(can_repeat, false));
        parts.back() = read_repeat(std::move(parts.back()), *rounds);
      } else {
        const bool is_bracketed = peek() == '(';
        parts.push_back(read_atom());
        can_repeat = is_bracketed || parts.back().form != Form::kAnchor;
      }
    }
    return sequence_of(std::move(parts));
  }

  std::optional<Extent> read_rounds() {
    if (accept(U"*")) return Extent{0, Extent::kUnbounded};
    if (accept(U"+")) return Extent{1, Extent::kUnbounded};
    if (accept(U"?")) return Extent{0, 1};
    if (peek() != '{' || peek(1) == '}') return std::nullopt;
    const std::size_t start = at_++;
    const std::optional<std::int64_t> least = read_number(10, SIZE_MAX);
    const std::optional<std::int64_t> most = accept(U",") ? read_number(10, SIZE_MAX) : least;
    if (!accept(U"}")) {
      at_ = start;
      return std::nullopt;
    }
    const Extent rounds{least.value_or(0), most.value_or(Extent::kUnbounded)};
    require(least != kMaxRepeat && most != kMaxRepeat && rounds.least <= rounds.most);
    return rounds;
  }

  Expression read_repeat(Expression body, Extent rounds) {
    if (accept(U"+")) return possessive_repeat_of(std::move(body), rounds);
    Expression repeat = repeat_of(std::move(body), rounds);
    repeat.is_lazy = accept(U"?");
    return repeat;
  }

  Expression read_atom() {
    switch (const char32_t letter = take()) {
      case '(':
        return read_bracketed();
      case '[':
        return read_set();
      case '\\':
        return read_escape();
      case '^':
        return anchor(has(kMultiline) ? Anchor::kLineStart : Anchor::kStart);
      case '$':
        return anchor(has(kMultiline) ? Anchor::kLineEnd : Anchor::kLastLineEnd);
      case '.':
        if (has(kDotAll)) return letter_of({.is_negated = true});
        return letter_of({.ranges = {{'\n', '\n'}}, .is_negated = true});
      default:
        return literal(letter);
    }
  }

  [[nodiscard]] Expression anchor(Anchor which) const {
    return {.form = Form::kAnchor, .anchor = which, .alphabet = alphabet()};
  }

  [[nodiscard]] Expression one_of(CharSet::Members members) const {
    if (has(kIgnoreCase)) members.ignore_case(alphabet());
    return letter_of(std::move(members));
  }

  [[nodiscard]] Expression literal(char32_t letter) const {
    return one_of({.ranges = {{letter, letter}}});
  }

  // These start after a backslash.

  Expression read_escape() {
    if (accept(U"A")) return anchor(Anchor::kStart);
    if (accept(U"Z")) return anchor(Anchor::kEnd);
    if (accept(U"b")) return anchor(Anchor::kBoundary);
    if (accept(U"B")) {
      const bool holds_in_empty_text = options_.python.has(rules::kEmptyTextHasNonBoundary);
      return anchor(holds_in_empty_text ? Anchor::kNonBoundary : Anchor::kNonBoundaryOfSomeText);
    }
    if (const std::optional<Category> category = read_category()) {
      return letter_of({.categories = {*category}});
    }
    const bool is_octal = peek() == '0' || (digit_value(peek(), 8) && digit_value(peek(1), 8) &&
                                            digit_value(peek(2), 8));
    if (!is_octal && digit_value(peek(), 10)) return backreference(*read_number(10, 2));
    return literal(read_escaped_letter());
  }

  std::optional<Category> read_category() {
    constexpr std::u32string_view kLetters = U"dDsSwW";
    if (!is_among(peek(), kLetters)) return std::nullopt;
    const std::size_t place = kLetters.find(take());
    return Category{static_cast<Category::Name>(place / 2), alphabet(), place % 2 == 1};
  }

  char32_t read_escaped_letter() {
    constexpr std::u32string_view kNames = U"abfnrtv";
    if (is_among(peek(), kNames)) return U"\a\b\f\n\r\t\v"[kNames.find(take())];
    if (const std::optional<std::int64_t> octal = read_number(8, 3)) {
      require(*octal <= UINT8_MAX);
      return *octal;
    }
    if (accept(U"x")) return read_hexadecimal(2);
    if (!options_.is_bytes && accept(U"u")) return read_hexadecimal(4);
    if (!options_.is_bytes && accept(U"U")) return read_hexadecimal(8);
    require(!is_ascii_letter(peek()) && !digit_value(peek(), 10));
    return take();
  }

  char32_t read_hexadecimal(std::size_t digits) {
    const std::size_t start = at_;
    const std::int64_t code = read_number(16, digits).value_or(0);
    require(at_ == start + digits && code <= kLastCodePoint);
    return code;
  }

  // These start after a square bracket.

  Expression read_set() {
    require(peek() != '[');
    CharSet::Members members{.is_negated = accept(U"^")};
    do {
      // A doubled operator draws a warning.
      require(!is_among(peek(), U"-&~|") || peek(1) != peek());
      const std::optional<char32_t> first = read_member(members);
      std::optional<char32_t> last = first;
      if (peek(1) != ']' && accept(U"-")) {
        require(peek() != '-');
        last = read_member(members);
        require(first && last && first <= last);
      }
      if (first) members.ranges.push_back({*first, *last});
    } while (!accept(U"]"));
    return one_of(std::move(members));
  }

  /// Gives a character, or else adds a category.
  std::optional<char32_t> read_member(CharSet::Members& members) {
    if (!accept(U"\\")) return take();
    const std::optional<Category> category = read_category();
    if (!category) return read_escaped_letter();
    members.categories.push_back(*category);
    return std::nullopt;
  }

  // These start after a round bracket, and take the one that closes it.

  Expression read_bracketed() {
    if (!accept(U"?")) return read_group(new_group(U""));
    if (accept(U":")) return read_body();
    if (accept(U">")) return around(Form::kAtomic, read_body());
    if (accept(U"P<")) return read_group(read_new_group());
    if (accept(U"P=")) return backreference(read_reference());
    if (accept(U"(")) return read_conditional();
    if (is_among(peek(), U"=!<")) return read_look();
    return read_with_flags();
  }

  Expression read_body() {
    Expression body = read_choice();
    require(accept(U")"));
    return body;
  }

  Expression read_with_flags() {
    const std::int64_t added = read_flags();
    std::int64_t removed = 0;
    if (accept(U"-")) {
      removed = read_flags();
      require(removed != 0 && (removed & (kAlphabetFlags | added)) == 0);
    }
    require(accept(U":"));
    if ((added & kAlphabetFlags) != 0) removed |= kAlphabetFlags;
    const Override scoped(flags_, (flags_ & ~removed) | added);
    return read_body();
  }

  Expression read_look() {
    const bool is_behind = accept(U"<");
    const bool is_negated = accept(U"!");
    require(is_negated || accept(U"="));
    const Override scoped(is_looking_behind_, is_looking_behind_ || is_behind);
    Expression look = around(Form::kLook, read_body());
    require(!is_behind || (look.width.is_fixed() && look.width.most < kMaxRepeat));
    look.width = {};
    look.is_behind = is_behind;
    look.is_negated = is_negated;
    return look;
  }

  Expression read_group(std::uint32_t number) {
    Expression group = around(Form::kGroup, read_body());
    group.group = number;
    // `re.Scanner` gives one number to several groups.
    std::optional<Extent>& width = groups_[number].width;
    width = width ? Extent{0, Extent::kUnbounded} : group.width;
    return group;
  }

  Expression read_conditional() {
    Expression conditional{.form = Form::kConditional, .group = read_reference()};
    require(conditional.group > 0 && (!is_looking_behind_ || options_.numbered_groups));
    highest_condition_ = std::max(highest_condition_, conditional.group);
    const Override deeper(depth_, depth_ + 1);
    require(depth_ < 100);
    conditional.parts.push_back(read_sequence());
    conditional.parts.push_back(accept(U"|") ? read_sequence() : Expression());
    require(accept(U")"));
    conditional.width = either(conditional.parts[0].width, conditional.parts[1].width);
    return conditional;
  }

  [[nodiscard]] Expression backreference(std::uint32_t group) const {
    require(group < groups_.size() && groups_[group].width);
    require(!is_looking_behind_ || options_.numbered_groups);
    return {.form = Form::kBackreference,
            .width = *groups_[group].width,
            .group = group,
            .alphabet = alphabet(),
            .ignores_case = has(kIgnoreCase)};
  }

  std::u32string_view read_name(std::u32string_view closing) {
    const std::size_t start = at_;
    while (is_ascii_letter(peek()) || peek() == '_' || (at_ > start && digit_value(peek(), 10))) {
      take();
    }
    const std::u32string_view name = pattern_.substr(start, at_ - start);
    require(!name.empty() && accept(closing));
    return name;
  }

  [[nodiscard]] std::uint32_t place_of(std::u32string_view name) const {
    return std::ranges::find(groups_, name, &Group::name) - groups_.begin();
  }

  std::uint32_t new_group(std::u32string_view name) {
    groups_.push_back({.name = std::u32string(name)});
    return groups_.size() - 1;
  }

  std::uint32_t read_new_group() {
    if (options_.numbered_groups) {
      const std::int64_t number = read_number(10, SIZE_MAX).value_or(0);
      require(number > 0 && number < std::ssize(groups_) && accept(U">"));
      return number;
    }
    const std::u32string_view name = read_name(U">");
    require(place_of(name) == groups_.size());
    return new_group(name);
  }

  std::uint32_t read_reference() {
    const bool takes_numbers = options_.numbered_groups || pattern_[at_ - 1] == '(';
    if (takes_numbers && digit_value(peek(), 10)) {
      const std::int64_t number = *read_number(10, SIZE_MAX);
      require(accept(U")"));
      return number;
    }
    const std::uint32_t place = place_of(read_name(U")"));
    require(place < groups_.size());
    return place;
  }

  std::u32string_view pattern_;
  const ParseOptions& options_;
  std::size_t at_ = 0;
  std::int64_t flags_;
  std::vector<Group> groups_;
  std::uint32_t highest_condition_ = 0;
  int depth_ = 0;
  bool is_looking_behind_ = false;
};

}  // namespace

std::optional<SyntaxTree> parse(std::u32string_view pattern, const ParseOptions& options) {
  try {
    return Parser(pattern, options).run();
  } catch (const Declined&) {
    return std::nullopt;
  }
}

}  // namespace everypath::sre
