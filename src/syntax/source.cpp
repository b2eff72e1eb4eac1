#include "syntax/source.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>

#include "syntax/tokens/characters.h"
#include "syntax/tokens/encoding.h"

namespace everypath::syntax {
namespace {

void check_size(std::string_view bytes) {
  if (bytes.size() <= kMaxSourceBytes) return;
  throw SyntaxError({1, 1, 1, 1}, fmt::format("the file is larger than the limit of {} MiB",
                                              kMaxSourceBytes >> 20));
}

}  // namespace

Dialect dialect_of(std::string_view path) {
  std::string suffix(path.substr(std::min(path.find_last_of('.'), path.size())));
  std::ranges::transform(suffix, suffix.begin(), to_lower);
  if (suffix == ".minipy") return Dialect::kMinipy;
  if (suffix == ".simpl") return Dialect::kSimpl;
  return Dialect::kPython;
}

Source::Source(std::string path, std::string_view bytes, PythonVersion python)
    : path_(std::move(path)), dialect_(dialect_of(path_)), python_(python) {
  check_size(bytes);
  text_ = decode_source(bytes);
  find_line_starts();
}

Source::Source(PythonVersion python, std::string text)
    : dialect_(Dialect::kPython), python_(python), text_(std::move(text)) {
  find_line_starts();
}

Source Source::of_text(std::string_view text, PythonVersion python) {
  check_size(text);
  check_utf8(text);
  return {python, unify_line_ends(text)};
}

void Source::find_line_starts() {
  for (std::size_t start = 0; start < text_.size();) {
    line_starts_.push_back(static_cast<std::uint32_t>(start));
    start = std::min(text_.find('\n', start), text_.size()) + 1;
  }
}

Source Source::read(const std::string& path, PythonVersion python) {
  const auto unreadable = [] {
    return SyntaxError({}, "cannot read the file: " + std::generic_category().message(errno));
  };
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  if (!file) throw unreadable();

  std::string bytes;
  std::array<char, 16384> chunk{};
  while (bytes.size() <= kMaxSourceBytes && !std::feof(file.get())) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    if (std::ferror(file.get())) throw unreadable();
  }
  return {path, bytes, python};
}

std::string_view Source::line(std::uint32_t number) const {
  if (number == 0 || number > line_count()) return {};
  const std::string_view rest = std::string_view(text_).substr(line_starts_[number - 1]);
  return rest.substr(0, rest.find('\n'));
}

std::string_view Source::text_of(Span span) const {
  const std::size_t begin = offset_of(span.line, span.column);
  const std::size_t end = offset_of(span.end_line, span.end_column);
  return std::string_view(text_).substr(begin, std::max(begin, end) - begin);
}

std::size_t Source::offset_of(std::uint32_t line_number, std::uint32_t column) const {
  if (line_number == 0) return 0;
  if (line_number > line_count()) return text_.size();
  std::size_t offset = line_starts_[line_number - 1];
  for (; column > 1 && offset < text_.size() && text_[offset] != '\n'; --column) {
    ++offset;
    while (offset < text_.size() && is_continuation_byte(text_[offset])) ++offset;
  }
  return offset;
}

}  // namespace everypath::syntax
