#include "support/utf8.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace everypath {
namespace {

constexpr char32_t kFirstWideCodePoint = 0x80;

/// utf8proc writes surrogates but will not read them.
bool starts_with_surrogate(const utf8proc_uint8_t* bytes, std::size_t size) {
  return size >= 3 && bytes[0] == 0xED && (bytes[1] & 0xE0) == 0xA0 && (bytes[2] & 0xC0) == 0x80;
}

}  // namespace

void append_utf8(std::string& text, char32_t code_point) {
  if (code_point < kFirstWideCodePoint) return text.push_back(static_cast<char>(code_point));
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
  text.append(bytes.begin(), bytes.begin() + size);
}

std::string encode_utf8(std::u32string_view text) {
  std::string encoded(text.size(), '\0');
  std::size_t ascii = 0;
  for (char* next = encoded.data(); ascii < text.size() && text[ascii] < kFirstWideCodePoint;
       ++ascii)
    *next++ = static_cast<char>(text[ascii]);
  encoded.resize(ascii);
  for (const char32_t code_point : text.substr(ascii)) append_utf8(encoded, code_point);
  return encoded;
}

std::u32string decode_utf8(std::string_view text) {
  const auto is_wide = [](char byte) {
    return static_cast<unsigned char>(byte) >= kFirstWideCodePoint;
  };
  std::u32string decoded(text.begin(), std::ranges::find_if(text, is_wide));
  text.remove_prefix(decoded.size());
  while (!text.empty()) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    utf8proc_int32_t code_point = 0;
    utf8proc_ssize_t size = utf8proc_iterate(bytes, std::ssize(text), &code_point);
    if (starts_with_surrogate(bytes, text.size())) {
      code_point = 0xD000 | (bytes[1] & 0x3F) << 6 | (bytes[2] & 0x3F);
      size = 3;
    } else if (size <= 0) {
      code_point = 0xFFFD;
      size = 1;
    }
    decoded.push_back(static_cast<char32_t>(code_point));
    text.remove_prefix(static_cast<std::size_t>(size));
  }
  return decoded;
}

}  // namespace everypath
