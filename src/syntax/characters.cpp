#include "syntax/characters.h"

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

}  // namespace

bool can_start_name(char32_t c) {
  constexpr std::u32string_view kOtherStarts = U"_\u1885\u1886\u2118\u212E";
  const utf8proc_category_t category = category_of(c);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         category == UTF8PROC_CATEGORY_NL || kOtherStarts.find(c) != std::u32string_view::npos;
}

bool can_continue_name(char32_t c) {
  const utf8proc_category_t category = category_of(c);
  return can_start_name(c) || category == UTF8PROC_CATEGORY_MN ||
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

}  // namespace everypath::syntax
