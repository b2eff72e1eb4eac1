#include "syntax/tokens/characters.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#include "support/utf8.h"

namespace everypath::syntax {
namespace {

utf8proc_category_t category_of(char32_t c) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(c));
}

/// Letters whose normal form begins with a mark, so that they can only continue a name.
constexpr std::u32string_view kLettersLikeMarks = U"\u0E33\u0EB3\uFF9E\uFF9F";
/// Letters that no name has. Most have a space in their normal form.
constexpr std::u32string_view kLettersOutsideNames =
    U"\u037A\u2E2F\uFC5E\uFC5F\uFC60\uFC61\uFC62\uFC63\uFDFA\uFDFB"
    U"\uFE70\uFE72\uFE74\uFE76\uFE78\uFE7A\uFE7C\uFE7E";

bool is_among(std::u32string_view characters, char32_t c) {
  return characters.find(c) != std::u32string_view::npos;
}

}  // namespace

bool can_start_name(char32_t c) {
  if (is_among(kLettersOutsideNames, c) || is_among(kLettersLikeMarks, c)) return false;
  constexpr std::u32string_view kOtherStarts = U"_\u1885\u1886\u2118\u212E";
  const utf8proc_category_t category = category_of(c);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         category == UTF8PROC_CATEGORY_NL || is_among(kOtherStarts, c);
}

bool can_continue_name(char32_t c) {
  const utf8proc_category_t category = category_of(c);
  return can_start_name(c) || is_among(kLettersLikeMarks, c) || category == UTF8PROC_CATEGORY_MN ||
         category == UTF8PROC_CATEGORY_MC || category == UTF8PROC_CATEGORY_ND ||
         category == UTF8PROC_CATEGORY_PC || c == 0xB7 || c == 0x387 ||
         (c >= 0x1369 && c <= 0x1371) || c == 0x19DA;
}

bool is_printable(char32_t c) {
  const utf8proc_category_t category = category_of(c);
  return c == ' ' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO);
}

std::string normalize_name(std::string_view name) {
  if (std::all_of(name.begin(), name.end(), is_ascii)) return std::string(name);
  const std::string terminated(name);
  const auto release = [](utf8proc_uint8_t* text) { std::free(text); };
  const std::unique_ptr<utf8proc_uint8_t, decltype(release)> normal(
      utf8proc_NFKC(reinterpret_cast<const utf8proc_uint8_t*>(terminated.c_str())), release);
  if (!normal) throw std::bad_alloc();
  return reinterpret_cast<const char*>(normal.get());
}

std::string invalid_character_message(char32_t c) {
  const auto number = static_cast<std::uint32_t>(c);
  if (!is_printable(c)) return fmt::format("invalid non-printable character U+{:04X}", number);
  return fmt::format("invalid character '{}' (U+{:04X})", encode_utf8({&c, 1}), number);
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (const auto* at = text.begin();
       (at = std::find_if(at, text.end(), is_name_byte)) != text.end();) {
    const auto* end = std::find_if_not(at, text.end(), is_name_byte);
    words.emplace_back(at, end);
    at = end;
  }
  return words;
}

}  // namespace everypath::syntax
