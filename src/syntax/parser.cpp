#include "syntax/parser.h"

#include "syntax/comments/directives.h"
#include "syntax/parsers/expression_parser.h"
#include "syntax/parsers/statement_parser.h"
#include "syntax/parsers/validate.h"
#include "syntax/tokens/encoding.h"
#include "syntax/tokens/lexer.h"
#include "syntax/tokens/token_stream.h"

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

ast::Module parse_outline(const Source& source) {
  const TokenList list = tokenize(source.text(), Layout::kOutline, {1, 1, 1, 1}, source.python());
  ast::Module module{StatementParser(list, Dialect::kPython).file()};
  validate(module.body, Dialect::kPython);
  return module;
}

ast::Stmt parse_skipped(const ast::SkippedBody& body, std::uint32_t line, PythonVersion python) {
  const TokenList list = tokenize(body.definition, Layout::kStatements, {line, 1, line, 1}, python);
  ast::Block block;
  block.push_back(StatementParser(list, Dialect::kPython).lone_function());
  validate(block, Dialect::kPython);
  return std::move(block.front());
}

ast::Block parse_block(const Source& source, bool is_expression) {
  const TokenList list = tokens_of(source);
  ast::Block block;
  if (is_expression) {
    TokenStream tokens(list);
    if (tokens.at(TokenKind::kIndent)) tokens.fail("unexpected indent");
    if (tokens.at("*")) tokens.fail("cannot use a starred expression here");
    ast::Expr expression = ExpressionParser(tokens).expressions();
    tokens.accept(TokenKind::kNewline);
    tokens.expect(TokenKind::kEnd, "the end of the expression");
    const Span span = expression.span;
    block.emplace_back(span, ast::ExprStmt{std::move(expression)});
  } else {
    block = StatementParser(list, Dialect::kPython).file();
  }
  validate_shapes(block);
  return block;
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
