#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace everypath::syntax {

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_continuation_byte(char c) { return (static_cast<unsigned char>(c) >> 6) == 2; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char32_t c) { return c == ' ' || c == '\t' || c == '\f'; }
/// Around a clause. Text copied from a web page has no-break spaces, which must not hide one.
constexpr bool looks_blank(char32_t c) { return is_blank(c) || c == U'\u00A0'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

/// Whether a byte may be part of a name. Those beyond ASCII are checked once they are decoded.
constexpr bool is_name_byte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c) ||
         !is_ascii(c);
}

/// The value of a digit in any base up to 16, or 16 for what is none.
constexpr int digit_value(char32_t c) {
  if (c >= '0' && c <= '9') return static_cast<int>(c - '0');
  if (c >= 'a' && c <= 'f') return static_cast<int>(c - 'a') + 10;
  if (c >= 'A' && c <= 'F') return static_cast<int>(c - 'A') + 10;
  return 16;
}

bool can_start_name(char32_t c);
bool can_continue_name(char32_t c);
bool is_printable(char32_t c);

/// A name in normal form NFKC.
std::string normalize_name(std::string_view name);
/// The message for a character that belongs in no token.
std::string invalid_character_message(char32_t c);
std::string_view trim(std::string_view text);
/// The names and numbers in a text, and whatever looks like one.
std::vector<std::string_view> words_in(std::string_view text);

}  // namespace everypath::syntax
