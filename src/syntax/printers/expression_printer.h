#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "syntax/ast_expr.h"
#include "syntax/operators.h"

namespace everypath::syntax {

/// Appends expressions to a text.
class ExpressionPrinter {
 public:
  explicit ExpressionPrinter(std::string& out, char quote = '"') : out_(out), quote_(quote) {}

  /// In parentheses if it binds looser than `weakest`.
  void print(const ast::Expr& expression, Precedence weakest = Precedence::kConditional);
  /// `prefix` and the expression, if there is one.
  void print_optional(std::string_view prefix, const ast::Box<ast::Expr>& expression);
  /// A tuple of two or more items goes without its parentheses.
  void print_bare(const ast::Expr& expression, Precedence weakest = Precedence::kConditional);
  void print_list(const std::vector<ast::Expr>& items);
  void print_arguments(const std::vector<ast::Expr>& positional,
                       const std::vector<ast::Keyword>& keywords);
  void print_parameters(const std::vector<ast::Parameter>& parameters);
  /// In triple quotes, with its line breaks.
  void print_docstring(const ast::Str& text);

 private:
  void write(const ast::None& node);
  void write(const ast::Ellipsis& node);
  void write(const ast::Bool& node);
  void write(const ast::Int& node);
  void write(const ast::Float& node);
  void write(const ast::Imaginary& node);
  void write(const ast::Bytes& node);
  void write(const ast::Str& node);
  void write(const ast::NamedCharacter& node);
  void write(const ast::Interpolation& node);
  void write(const ast::JoinedStr& node);
  void write(const ast::Name& node);
  void write(const ast::Tuple& node);
  void write(const ast::List& node);
  void write(const ast::Set& node);
  void write(const ast::Dict& node);
  void write(const ast::Starred& node);
  void write(const ast::Comprehension& node);
  void write(const ast::Unary& node);
  void write(const ast::Binary& node);
  void write(const ast::Logical& node);
  void write(const ast::Compare& node);
  void write(const ast::Conditional& node);
  void write(const ast::Walrus& node);
  void write(const ast::Attribute& node);
  void write(const ast::Subscript& node);
  void write(const ast::Slice& node);
  void write(const ast::Call& node);
  void write(const ast::Lambda& node);
  void write(const ast::Await& node);
  void write(const ast::Yield& node);
  void write(const ast::YieldFrom& node);

  void write_comprehension_inside(const ast::Comprehension& node);
  void write_parts(const ast::JoinedStr& node, bool is_format);

  std::string& out_;
  char quote_;  // inside an f-string, the one that it does not use
};

/// Gives nothing the first time, and `", "` or the like after that.
class Separator {
 public:
  explicit Separator(std::string_view text = ", ") : text_(text) {}
  std::string_view operator()() { return std::exchange(next_, text_); }

 private:
  std::string_view text_;
  std::string_view next_;
};

}  // namespace everypath::syntax
