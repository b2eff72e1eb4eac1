#include "model/text/constant_repr.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdint>

#include "model/text/unicode.h"
#include "support/utf8.h"

namespace everypath {
namespace {

/// The numeric escape of a character in a literal, such as `\xe9`.
std::string escape_of(char32_t letter) {
  const auto code = static_cast<std::uint32_t>(letter);
  if (code <= UINT8_MAX) return fmt::format("\\x{:02x}", code);
  if (code <= UINT16_MAX) return fmt::format("\\u{:04x}", code);
  return fmt::format("\\U{:08x}", code);
}

void append_in_quotes(std::string& out, char32_t letter, char32_t quote, bool is_shown) {
  if (letter == quote || letter == U'\\') {
    out += '\\';
    out += static_cast<char>(letter);
  } else if (letter == U'\t') {
    out += "\\t";
  } else if (letter == U'\n') {
    out += "\\n";
  } else if (letter == U'\r') {
    out += "\\r";
  } else if (is_shown) {
    append_utf8(out, letter);
  } else {
    out += escape_of(letter);
  }
}

std::string in_quotes(std::u32string_view text, bool only_ascii,
                      PythonVersion python = kOldestPython) {
  const auto holds = [&](char32_t letter) { return text.find(letter) != text.npos; };
  const char quote = holds(U'\'') && !holds(U'"') ? '"' : '\'';
  std::string out(1, quote);
  for (const char32_t letter : text) {
    const bool is_shown = letter <= kLastAscii ? letter >= U' ' && letter != kLastAscii
                                               : !only_ascii && is_printable(letter, python);
    append_in_quotes(out, letter, static_cast<char32_t>(quote), is_shown);
  }
  return out + quote;
}

}  // namespace

std::string repr_of_text(std::u32string_view text, PythonVersion python) {
  return in_quotes(text, false, python);
}

std::string repr_of_bytes(std::string_view bytes) {
  std::u32string letters;
  for (const char byte : bytes) letters += static_cast<unsigned char>(byte);
  return "b" + in_quotes(letters, true);
}

std::string repr_of_double(double number) {
  if (std::isnan(number)) return "nan";
  // Like Python, fmt prints the fewest digits that read back, with an exponent from 1e16 on.
  std::string text = fmt::format("{}", number);
  if (text.find_first_not_of("-0123456789") == std::string::npos) text += ".0";
  return text;
}

}  // namespace everypath
