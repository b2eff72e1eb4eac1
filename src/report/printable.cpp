#include "report/printable.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "support/utf8.h"

namespace everypath::report {
namespace {

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

bool needs_escape(char32_t c) {
  const bool control = c < 0x20 || (c >= 0x7F && c <= 0x9F);
  const bool breaks_or_reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  const bool invalid_in_xml = (c >= 0xD800 && c <= 0xDFFF) || c == 0xFFFE || c == 0xFFFF;
  return control || breaks_or_reorders || invalid_in_xml;
}

std::string python_escape(char32_t c) {
  if (c == '\n') return "\\n";
  if (c == '\r') return "\\r";
  if (c == '\t') return "\\t";
  const auto code = static_cast<std::uint32_t>(c);
  return code < 0x100 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
}

}  // namespace

std::string printable(std::string_view text) {
  if (is_plain_ascii(text)) return std::string(text);
  std::string shown;
  for (const char32_t c : decode_utf8(text)) {
    if (needs_escape(c)) {
      shown += python_escape(c);
    } else {
      append_utf8(shown, c);
    }
  }
  return shown;
}

std::size_t display_width(std::string_view text) {
  if (is_plain_ascii(text)) return text.size();
  std::size_t width = 0;
  for (const char32_t c : decode_utf8(text)) {
    width += static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(c)));
  }
  return width;
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text) + std::string(width - std::min(width, display_width(text)), ' ');
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  const std::u32string characters = decode_utf8(printable(text));
  std::u32string_view rest = characters;
  std::vector<std::string> lines;
  while (rest.size() > width) {
    std::size_t space = rest.rfind(U" and ", width);
    if (space < width / 3 || space == std::u32string_view::npos) space = rest.rfind(U' ', width);
    const bool at_space = space != std::u32string_view::npos && space > 0;
    lines.push_back(encode_utf8(rest.substr(0, at_space ? space : width)));
    rest.remove_prefix(at_space ? space + 1 : width);
  }
  if (!rest.empty()) lines.push_back(encode_utf8(rest));
  return lines;
}

std::string percent_encoded(std::string_view path) {
  std::string uri;
  for (const char letter : path) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain =
        std::isalnum(byte) != 0 || std::string_view("/-._~").find(letter) != std::string_view::npos;
    uri += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

}  // namespace everypath::report
