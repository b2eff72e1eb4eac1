#include "syntax/parser.h"

#include "syntax/directives.h"
#include "syntax/encoding.h"
#include "syntax/expression_parser.h"
#include "syntax/lexer.h"
#include "syntax/statement_parser.h"
#include "syntax/token_stream.h"
#include "syntax/validate.h"

namespace everypath::syntax {

namespace {

TokenList tokens_of(const Source& source) {
  // `transform` prints minipy, whatever it has read.
  const bool is_python = source.dialect() == Dialect::kPython;
  return tokenize(source.text(), Layout::kStatements, {1, 1, 1, 1},
                  is_python ? source.python() : kNewestPython);
}

}  // namespace

ast::Module parse_module(const Source& source, std::vector<SyntaxError>* faults) {
  const TokenList list = tokens_of(source);
  ast::Module module{StatementParser(list, source.dialect()).file()};
  validate(module.body, source.dialect());
  for (const SyntaxError& fault : attach_directives(list.comments, module)) {
    if (!faults) throw SyntaxError(fault);
    faults->push_back(fault);
  }
  return module;
}

ast::Module parse_expression_module(const Source& source) {
  const TokenList list = tokens_of(source);
  TokenStream tokens(list);
  if (tokens.at(TokenKind::kIndent)) tokens.fail("unexpected indent");
  const bool is_starred = tokens.at("*");
  ast::Expr expression = ExpressionParser(tokens).expressions();
  if (is_starred) throw SyntaxError(expression.span, "cannot use a starred expression here");
  tokens.accept(TokenKind::kNewline);
  tokens.expect(TokenKind::kEnd, "the end of the expression");
  validate(expression);
  ast::Module module;
  const Span span = expression.span;
  module.body.emplace_back(span, ast::ExprStmt{std::move(expression)});
  return module;
}

ast::Expr parse_expression(std::string_view text, Span start) {
  check_utf8(text);
  const TokenList list = tokenize(text, Layout::kFree, start);
  TokenStream tokens(list);
  ast::Expr expression = ExpressionParser(tokens).expressions();
  tokens.expect(TokenKind::kEnd, "the end of the expression");
  validate(expression);
  return expression;
}

}  // namespace everypath::syntax
