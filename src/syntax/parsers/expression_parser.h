#pragma once

#include <cstdint>
#include <vector>

#include "syntax/ast_expr.h"
#include "syntax/operators.h"
#include "syntax/tokens/literals.h"
#include "syntax/tokens/token_stream.h"

namespace everypath::syntax {

/// Python's expressions. Targets are parsed as expressions too, and validated later.
class ExpressionParser {
 public:
  explicit ExpressionParser(TokenStream& tokens) : tokens_(tokens) {}

  /// What may stand as a statement or on the right of `=`.
  ast::Expr yield_or_expressions();
  /// One expression, or a tuple without parentheses. Items may be starred.
  ast::Expr expressions();
  /// The same, where an item may also be `name := value`.
  ast::Expr named_expressions();
  /// The same, of items that bind tighter than `in`: what follows `for`.
  ast::Expr targets();

  ast::Expr named_expression();
  ast::Expr starred_or_expression();
  ast::Expr expression();
  ast::Expr target();
  /// An expression with no operator that binds looser than `weakest`.
  ast::Expr operation(Precedence weakest);
  ast::Expr atom();

  /// The arguments of a call or a class, with their parentheses.
  void arguments(std::vector<ast::Expr>& positional, std::vector<ast::Keyword>& keywords);
  enum class Owner : std::uint8_t { kFunction, kLambda };
  /// Up to the `)` of a function or the `:` of a lambda.
  std::vector<ast::Parameter> parameters(Owner owner);

  static bool can_start(const Token& token);

 private:
  using Item = ast::Expr (ExpressionParser::*)();

  // expression_parser.cpp
  ast::Expr sequence(Item item);
  ast::Expr starred(Precedence weakest);
  ast::Expr starred_or_named();
  ast::Expr yield();
  ast::Expr lambda();
  ast::Expr conditional(ast::Expr then, Span start);
  ast::Expr prefixed(Precedence weakest);
  bool extend(ast::Expr& left, Span start, Precedence weakest);
  ast::Expr logical(ast::Expr first, Span start, ast::LogicalOp op);
  ast::Expr comparison(ast::Expr first, Span start);
  bool add_trailer(ast::Expr& object, Span start);
  ast::Expr index();
  ast::Expr slice_or_item();

  // atom_parser.cpp
  ast::Expr parenthesized();
  ast::Expr bracketed();
  ast::Expr braced();
  ast::Expr dictionary(ast::DictItem first, Span start);
  ast::DictItem dictionary_item();
  std::vector<ast::Expr> remaining_items(ast::Expr first, Symbol closer);
  void close(Symbol closer);
  [[nodiscard]] bool at_for_clause() const;
  ast::Comprehension comprehension(ast::Comprehension::Kind kind, ast::Expr element);
  ast::Expr strings();
  void f_string_parts(StringBuilder& builder, bool is_raw);
  void replacement_field(StringBuilder& builder, bool is_raw);
  char conversion();

  // signature_parser.cpp
  ast::Expr positional_argument(bool is_first);
  ast::Parameter parameter(Owner owner, ast::Parameter::Kind kind);

  TokenStream& tokens_;
};

}  // namespace everypath::syntax
