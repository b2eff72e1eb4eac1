#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "support/span.h"
#include "syntax/tokens/characters.h"

namespace everypath::syntax {

/// A position in UTF-8 text that keeps count of its line and column.
class Scanner {
 public:
  Scanner(std::string_view text, Span start)
      : at_(text.data()),
        end_(text.data() + text.size()),
        line_(start.line),
        column_(start.column) {}

  [[nodiscard]] bool at_end() const { return at_ == end_; }
  /// The byte that far ahead, or NUL past the end.
  [[nodiscard]] char peek(std::ptrdiff_t ahead = 0) const {
    return ahead < end_ - at_ ? at_[ahead] : '\0';
  }
  [[nodiscard]] std::string_view rest() const { return {at_, end_}; }

  /// Moves on by that many bytes, or to the end.
  void advance(std::size_t count = 1) {
    for (; count > 0 && at_ != end_; --count) {
      const char c = *at_++;
      if (c == '\n') {
        ++line_;
        column_ = 1;
      } else if (!is_continuation_byte(c)) {
        ++column_;
      }
    }
  }
  /// From the start of a line to the start of another.
  void skip_lines(std::size_t bytes, std::uint32_t lines) {
    at_ += bytes;
    line_ += lines;
  }
  void skip_to_line_end() { advance(rest().find('\n')); }

  /// The place of the next character.
  [[nodiscard]] Span here() const { return {line_, column_, line_, column_ + 1}; }
  [[nodiscard]] Span span_from(const Scanner& start) const {
    return {start.line_, start.column_, line_, column_};
  }
  [[nodiscard]] std::string_view text_from(const Scanner& start) const { return {start.at_, at_}; }

 private:
  const char* at_;
  const char* end_;
  std::uint32_t line_;
  std::uint32_t column_;
};

/// Moves past a name. Throws `SyntaxError` at a character that no name may hold.
void scan_name(Scanner& scanner);
/// Moves past a number of Python. Throws `SyntaxError` if it is malformed.
void scan_number(Scanner& scanner);

}  // namespace everypath::syntax
