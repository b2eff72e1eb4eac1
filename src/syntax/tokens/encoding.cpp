#include "syntax/tokens/encoding.h"

#include <fmt/format.h>
#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "support/utf8.h"
#include "syntax/source.h"
#include "syntax/tokens/characters.h"

namespace everypath::syntax {
namespace {

struct CodingLine {
  std::string name;  // in lower case, with `-` for `_`
  Span span;
};

/// The place of the character that would come after `text`.
Span place_after(std::string_view text) {
  const auto line = static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n') + 1);
  text.remove_prefix(text.rfind('\n') + 1);
  const auto column = static_cast<std::uint32_t>(decode_utf8(text).size() + 1);
  return {line, column, line, column + 1};
}

std::string encoding_named_in(std::string_view comment) {
  constexpr std::string_view kMarker = "coding";
  for (std::size_t at = 0; (at = comment.find(kMarker)) != std::string_view::npos;) {
    comment.remove_prefix(at + kMarker.size());
    if (!comment.starts_with(':') && !comment.starts_with('=')) continue;
    std::string name;
    for (const char c : trim(comment.substr(1))) {
      if (!is_ascii(c) || !(is_name_byte(c) || c == '-' || c == '.')) break;
      name += c == '_' ? '-' : to_lower(c);
    }
    if (!name.empty()) return name;
  }
  return {};
}

std::optional<CodingLine> find_coding_line(std::string_view text) {
  for (std::uint32_t number = 1; number <= 2; ++number) {
    const std::size_t end = text.find('\n');
    const std::string_view line = trim(text.substr(0, end));
    if (!line.empty() && line.front() != '#') break;
    if (std::string name = encoding_named_in(line); !name.empty()) {
      return CodingLine{std::move(name), {number, 1, number, 1}};
    }
    if (end == std::string_view::npos) break;
    text.remove_prefix(end + 1);
  }
  return std::nullopt;
}

/// Whether `name` is `family`, perhaps with a suffix such as Emacs's `-unix`.
bool is_in_family(const std::string& name, const std::string& family) {
  return name == family || name.starts_with(family + "-");
}

bool names_latin1(const std::string& name) {
  return is_in_family(name, "latin-1") || is_in_family(name, "iso-8859-1") ||
         is_in_family(name, "iso-latin-1") || name == "latin1";
}

std::string from_latin1(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) append_utf8(text, static_cast<unsigned char>(byte));
  return text;
}

iconv_t open_converter(const CodingLine& coding) {
  std::string joined = coding.name;
  std::erase(joined, '-');
  for (const std::string& name : {coding.name, joined == "macroman" ? "macintosh" : joined}) {
    if (name.empty()) continue;  // iconv would take that for the locale's encoding
    iconv_t converter = iconv_open("UTF-8", name.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) != -1) return converter;
  }
  throw SyntaxError(coding.span, "unknown encoding: " + coding.name);
}

std::string transcode(std::string bytes, const CodingLine& coding) {
  const auto close = [](iconv_t open) { iconv_close(open); };
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, decltype(close)> converter(
      open_converter(coding), close);
  std::string text;
  std::array<char, 4096> chunk{};
  char* input = bytes.data();
  for (std::size_t input_left = bytes.size(); input_left > 0;) {
    char* output = chunk.data();
    std::size_t room = chunk.size();
    const bool failed =
        iconv(converter.get(), &input, &input_left, &output, &room) == SIZE_MAX && errno != E2BIG;
    text.append(chunk.data(), output);
    if (failed) {
      throw SyntaxError(place_after(text),
                        fmt::format("the byte 0x{:02x} is not valid {}",
                                    static_cast<unsigned char>(*input), coding.name));
    }
  }
  return text;
}

}  // namespace

void check_utf8(std::string_view text) {
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  const auto size = static_cast<utf8proc_ssize_t>(text.size());
  for (utf8proc_ssize_t at = 0; at < size;) {
    utf8proc_int32_t c = bytes[at];
    const utf8proc_ssize_t length = c < 0x80 ? 1 : utf8proc_iterate(bytes + at, size - at, &c);
    if (length < 0 || c == 0) {
      throw SyntaxError(
          place_after(text.substr(0, static_cast<std::size_t>(at))),
          c == 0 ? "source code cannot contain null bytes"
                 : fmt::format("the byte 0x{:02x} is not valid UTF-8; save the file as UTF-8, or "
                               "name its encoding in a '# coding:' line",
                               bytes[at]));
    }
    at += length;
  }
}

std::string unify_line_ends(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t at = 0; (at = bytes.find('\r')) != std::string_view::npos;) {
    text.append(bytes.substr(0, at)).push_back('\n');
    bytes.remove_prefix(at + (bytes.substr(at).starts_with("\r\n") ? 2 : 1));
  }
  text.append(bytes);
  return text;
}

std::string decode_source(std::string_view bytes) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const bool has_mark = bytes.starts_with(kByteOrderMark);
  std::string text = unify_line_ends(bytes.substr(has_mark ? kByteOrderMark.size() : 0));
  if (const auto coding = find_coding_line(text); coding && !is_in_family(coding->name, "utf-8")) {
    if (has_mark) {
      throw SyntaxError(coding->span, "after a byte order mark, the encoding must be 'utf-8'");
    }
    text = names_latin1(coding->name) ? from_latin1(text) : transcode(std::move(text), *coding);
  }
  check_utf8(text);
  return text;
}

}  // namespace everypath::syntax
