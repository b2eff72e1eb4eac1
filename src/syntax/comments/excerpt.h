#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/span.h"
#include "syntax/ast.h"

namespace everypath::syntax {

/// Code inside a comment or a docstring. Each character remembers its place in the file, which
/// survives escapes, margins and the joining of lines.
class Excerpt {
 public:
  Excerpt() = default;
  /// Text from one line, which begins at `start`.
  Excerpt(std::string_view text, Span start);
  /// The value of a string literal.
  static Excerpt of_docstring(const ast::Expr& literal);

  [[nodiscard]] const std::u32string& text() const { return text_; }
  [[nodiscard]] std::string utf8() const;
  [[nodiscard]] bool empty() const { return text_.empty(); }
  [[nodiscard]] Span span() const;

  [[nodiscard]] Excerpt slice(std::size_t begin, std::size_t end = std::u32string::npos) const;
  [[nodiscard]] Excerpt trimmed() const;
  [[nodiscard]] std::vector<Excerpt> lines() const;
  void append_line(const Excerpt& line);

  /// Throws `SyntaxError`, with `subject` in its message, unless it is an expression.
  [[nodiscard]] ast::Clause parse_clause(std::string_view subject) const;
  /// Throws `SyntaxError` unless it is a run of statements.
  [[nodiscard]] ast::Block parse_statements() const;

 private:
  struct Place {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
  };
  class Tokens;

  void append(const Excerpt& other);
  [[nodiscard]] Place place_at(std::size_t index) const;

  std::u32string text_;
  std::vector<Place> places_;  // one for each character
};

/// What one line of code tells of whether it is complete.
struct LineShape {
  explicit LineShape(std::u32string_view line);

  int opened_brackets = 0;      // less the closed ones
  std::size_t code_length = 0;  // up to its comment, without the space before that
  bool ends_in_backslash = false;
};

}  // namespace everypath::syntax
