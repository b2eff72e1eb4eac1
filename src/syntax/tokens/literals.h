#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "support/span.h"
#include "syntax/ast_expr.h"
#include "syntax/tokens/token.h"

/// The values of number and string tokens. All of it throws `SyntaxError`.
namespace everypath::syntax {

/// CPython refuses a longer decimal literal.
inline constexpr std::size_t kMaxDecimalDigits = 4300;

ast::Expr number_literal(const Token& token);
/// A literal for `number` that CPython accepts: hexadecimal where decimal would be too long.
std::string integer_literal_text(const ast::Int& number);

/// What the letters before a string's quotes say.
struct StringPrefix {
  explicit StringPrefix(std::string_view token);

  bool is_raw = false;
  bool is_bytes = false;
  bool is_template = false;
  std::size_t length = 0;
};

/// Collects adjacent string tokens, and the fields of f-strings, into one node.
class StringBuilder {
 public:
  /// Adds a whole `kString` token.
  void add_string(const Token& token);
  /// Adds text without quotes that begins at `start`.
  void add_text(std::string_view text, Span start, bool is_raw);
  void add_part(ast::Expr part);
  void mark_as_f_string() { is_f_string_ = has_text_ = true; }
  void mark_as_template() { is_template_ = true; }
  [[nodiscard]] bool is_template() const { return is_template_; }

  ast::Expr finish(Span span) &&;

 private:
  class Reader;

  void add_character(char32_t c, Span place);
  void add_escape(Reader& reader, Span place, bool is_bytes);
  void add_characters(Reader reader, bool is_raw, bool is_bytes);
  void close_run();

  std::vector<ast::Expr> parts_;
  ast::Str run_;  // the characters since the last part
  Span run_span_;
  bool is_f_string_ = false;
  bool is_template_ = false;
  bool has_text_ = false;
  bool has_bytes_ = false;
};

}  // namespace everypath::syntax
