#pragma once

#include <string>
#include <string_view>

namespace everypath {

/// Lone surrogates, which Python's text may hold, are encoded like any other code point.
void append_utf8(std::string& text, char32_t code_point);
std::string encode_utf8(std::u32string_view text);
/// The inverse of `encode_utf8`. A malformed byte becomes U+FFFD.
std::u32string decode_utf8(std::string_view text);

}  // namespace everypath
