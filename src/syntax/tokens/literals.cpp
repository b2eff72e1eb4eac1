#include "syntax/tokens/literals.h"

#include <fmt/format.h>
#include <gmp.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "support/ucd/ucd.h"
#include "support/utf8.h"
#include "syntax/source.h"
#include "syntax/tokens/characters.h"

namespace everypath::syntax {
namespace {

std::string change_base(const std::string& digits, int from, int to) {
  mpz_t number;
  mpz_init_set_str(number, digits.c_str(), from);
  std::string text(mpz_sizeinbase(number, to) + 2, '\0');
  mpz_get_str(text.data(), to, number);
  mpz_clear(number);
  text.resize(text.find('\0'));
  return text;
}

}  // namespace

ast::Expr number_literal(const Token& token) {
  std::string text;
  for (const char c : token.text) {
    if (c != '_') text += to_lower(c);
  }
  for (const auto& [prefix, base] : {std::pair{"0x", 16}, {"0o", 8}, {"0b", 2}}) {
    if (text.starts_with(prefix))
      return {token.span, ast::Int{change_base(text.substr(2), base, 10)}};
  }
  if (text.back() == 'j') return {token.span, ast::Imaginary{std::strtod(text.c_str(), nullptr)}};
  if (!std::all_of(text.begin(), text.end(), is_digit)) {
    return {token.span, ast::Float{std::strtod(text.c_str(), nullptr)}};
  }
  if (text.front() == '0') return {token.span, ast::Int{"0"}};
  if (text.size() > kMaxDecimalDigits) {
    throw SyntaxError(token.span,
                      fmt::format("a decimal literal has a limit of {} digits; write it in "
                                  "hexadecimal",
                                  kMaxDecimalDigits));
  }
  return {token.span, ast::Int{std::move(text)}};
}

std::string integer_literal_text(const ast::Int& number) {
  if (number.digits.size() <= kMaxDecimalDigits) return number.digits;
  return "0x" + change_base(number.digits, 10, 16);
}

StringPrefix::StringPrefix(std::string_view token) {
  for (; is_name_byte(token[length]); ++length) {
    is_raw |= to_lower(token[length]) == 'r';
    is_bytes |= to_lower(token[length]) == 'b';
    is_template |= to_lower(token[length]) == 't';
  }
}

/// The code points of a literal's text, each with its place.
class StringBuilder::Reader {
 public:
  Reader(std::string_view text, Span start)
      : text_(decode_utf8(text)), line_(start.line), column_(start.column) {}

  [[nodiscard]] bool at_end() const { return at_ == text_.size(); }
  [[nodiscard]] char32_t peek() const { return text_[at_]; }
  [[nodiscard]] Span here() const { return {line_, column_, line_, column_ + 1}; }

  char32_t take() {
    const char32_t c = text_[at_++];
    line_ += c == '\n' ? 1 : 0;
    column_ = c == '\n' ? 1 : column_ + 1;
    return c;
  }

  char32_t take_octal() {
    char32_t value = 0;
    for (int i = 0; i < 3 && digit_value(peek()) < 8; ++i) value = value * 8 + digit_value(take());
    return value;
  }

  /// From the letter of `\xhh`, `\uhhhh` or `\Uhhhhhhhh`.
  char32_t take_hexadecimal(Span escape) {
    const auto letter = static_cast<char>(take());
    const int length = letter == 'x' ? 2 : (letter == 'u' ? 4 : 8);
    char32_t value = 0;
    for (int i = 0; i < length; ++i) {
      if (digit_value(peek()) >= 16) {
        throw SyntaxError(escape, fmt::format("\\{} needs {} hexadecimal digits", letter, length));
      }
      value = value * 16 + digit_value(take());
    }
    if (value > 0x10FFFF) throw SyntaxError(escape, "no character is beyond U+10FFFF");
    return value;
  }

  /// From the letter of `\N{name}`.
  std::string take_character_name(Span escape) {
    take();
    std::string name;
    if (peek() == '{') {
      take();
      const auto is_allowed = [](char32_t c) {
        return c < 0x80 && (is_name_byte(static_cast<char>(c)) || c == ' ' || c == '-');
      };
      while (is_allowed(peek())) name += static_cast<char>(take());
    }
    if (name.empty() || peek() != '}') throw SyntaxError(escape, "malformed \\N{...} escape");
    take();
    return name;
  }

 private:
  std::u32string text_;
  std::size_t at_ = 0;
  std::uint32_t line_;
  std::uint32_t column_;
};

void StringBuilder::add_string(const Token& token) {
  const StringPrefix prefix(token.text);
  std::string_view text = token.text.substr(prefix.length);
  const std::size_t quotes = text.size() >= 6 && text[1] == text[0] ? 3 : 1;
  text = text.substr(quotes, text.size() - 2 * quotes);
  if (prefix.is_bytes && !std::all_of(text.begin(), text.end(), is_ascii)) {
    throw SyntaxError(token.span, "a bytes literal can hold only ASCII characters");
  }
  (prefix.is_bytes ? has_bytes_ : has_text_) = true;
  Span start = token.span;
  start.column += static_cast<std::uint32_t>(prefix.length + quotes);
  add_characters(Reader(text, start), prefix.is_raw, prefix.is_bytes);
}

void StringBuilder::add_text(std::string_view text, Span start, bool is_raw) {
  add_characters(Reader(text, start), is_raw, /*is_bytes=*/false);
}

void StringBuilder::add_part(ast::Expr part) {
  close_run();
  parts_.push_back(std::move(part));
}

ast::Expr StringBuilder::finish(Span span) && {
  if (has_bytes_) {
    if (has_text_) throw SyntaxError(span, "cannot mix bytes and text literals");
    ast::Bytes bytes;
    for (const char32_t c : run_.value) bytes.value += static_cast<char>(c);
    return {span, std::move(bytes)};
  }
  if (!is_f_string_ && parts_.empty()) return {span, std::move(run_)};
  close_run();
  return {span, ast::JoinedStr{std::move(parts_), is_f_string_, is_template_}};
}

void StringBuilder::add_characters(Reader reader, bool is_raw, bool is_bytes) {
  while (!reader.at_end()) {
    const Span place = reader.here();
    const char32_t c = reader.take();
    if (c == '\\' && !is_raw && !reader.at_end()) {
      add_escape(reader, place, is_bytes);
    } else {
      add_character(c, place);
    }
  }
}

void StringBuilder::add_escape(Reader& reader, Span place, bool is_bytes) {
  constexpr std::u32string_view kLetters = U"\\'\"abfnrtv";
  constexpr std::u32string_view kMeanings = U"\\'\"\a\b\f\n\r\t\v";
  const char32_t c = reader.peek();
  if (c == '\n') {
    reader.take();
  } else if (const std::size_t index = kLetters.find(c); index != std::u32string_view::npos) {
    reader.take();
    add_character(kMeanings[index], place);
  } else if (digit_value(c) < 8) {
    add_character(reader.take_octal(), place);
  } else if (c == 'x' || (!is_bytes && (c == 'u' || c == 'U'))) {
    add_character(reader.take_hexadecimal(place), place);
  } else if (c == 'N' && !is_bytes) {
    std::string name = reader.take_character_name(place);
    place.end_column = reader.here().column;
    std::string key = name;
    for (char& letter : key)
      letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    if (const auto code = ucd::code_named(key)) return add_character(*code, place);
    if (const auto alias = ucd::alias_named(key); alias && alias->text.size() == 1)
      return add_character(alias->text.front(), place);
    // The interpreter may know newer characters than the tables here.
    add_part({place, ast::NamedCharacter{std::move(name)}});
  } else {
    add_character('\\', place);
  }
}

void StringBuilder::add_character(char32_t c, Span place) {
  const bool is_first = run_.value.empty();
  if (is_first || place.line != run_span_.end_line || place.column != run_span_.end_column) {
    run_.anchors.push_back(
        {static_cast<std::uint32_t>(run_.value.size()), place.line, place.column});
  }
  run_span_ = is_first ? place : join(run_span_, place);
  run_.value += c;
}

void StringBuilder::close_run() {
  if (!run_.value.empty()) parts_.emplace_back(run_span_, std::exchange(run_, {}));
}

}  // namespace everypath::syntax
