// Statements that fit on one line.

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <utility>

#include "support/python_rules.h"
#include "syntax/parsers/statement_parser.h"

namespace everypath::syntax {

void StatementParser::simple_statements(ast::Block& block) {
  do {
    block.push_back(simple_statement());
  } while (tokens_.accept(";") && !tokens_.at(TokenKind::kNewline));
  tokens_.expect(TokenKind::kNewline, "the end of the statement");
}

ast::Stmt StatementParser::simple_statement() {
  const Token& first = tokens_.peek();
  if (first.is_keyword()) return keyword_statement();
  if (tokens_.peek(1).kind == TokenKind::kName) {
    if (first.is_name("type")) return finish(first.span, type_alias());
    if (first.is_name("havoc")) return finish(first.span, havoc());
  }
  if (first.is_name("lazy") && (tokens_.peek(1).is("import") || tokens_.peek(1).is("from")))
    return lazy_import();
  if (at_assume()) {
    require_minipy("assume");
    tokens_.take();
    return finish(first.span, ast::Assume{expressions_.expression()});
  }
  const TokenKind second = tokens_.peek(1).kind;
  if (first.is_name("print") && second >= TokenKind::kName && second <= TokenKind::kFStringStart) {
    tokens_.fail("print is a function in Python 3: write print(...)");
  }
  return assignment_or_expression();
}

ast::Stmt StatementParser::keyword_statement() {
  const Span start = tokens_.here();
  if (tokens_.accept("return")) return finish(start, return_statement());
  if (tokens_.accept("pass")) return finish(start, ast::Pass{});
  if (tokens_.accept("break")) return finish(start, ast::Break{});
  if (tokens_.accept("continue")) return finish(start, ast::Continue{});
  if (tokens_.accept("raise")) return finish(start, raise_statement());
  if (tokens_.accept("assert")) return finish(start, assert_statement());
  if (tokens_.accept("del")) return finish(start, delete_statement());
  if (tokens_.accept("global")) return finish(start, ast::Global{names()});
  if (tokens_.accept("nonlocal")) return finish(start, ast::Nonlocal{names()});
  if (tokens_.accept("import")) return finish(start, import_statement());
  if (tokens_.accept("from")) return finish(start, import_from());
  if (!tokens_.at("yield") && !ExpressionParser::can_start(tokens_.peek())) {
    tokens_.fail(fmt::format("'{}' cannot start a statement here", tokens_.peek().text));
  }
  return assignment_or_expression();
}

ast::Stmt StatementParser::assignment_or_expression() {
  const Span start = tokens_.here();
  const bool starts_with_name = tokens_.at(TokenKind::kName);
  ast::Expr first = expressions_.yield_or_expressions();
  if (tokens_.at("=")) {
    ast::Assign node{{}, std::move(first)};
    while (tokens_.accept("=")) {
      node.targets.push_back(std::move(node.value));
      node.value = expressions_.yield_or_expressions();
    }
    return finish(start, std::move(node));
  }
  if (tokens_.accept(":")) {
    const bool is_simple = starts_with_name && first.is<ast::Name>();
    ast::AnnAssign node{std::move(first), expressions_.expression(), {}, is_simple};
    if (tokens_.accept("=")) node.value = expressions_.yield_or_expressions();
    return finish(start, std::move(node));
  }
  if (const BinaryOperator* binary = find_operator(tokens_.peek(), &BinaryOperator::augmented)) {
    tokens_.take();
    return finish(
        start, ast::AugAssign{std::move(first), binary->op, expressions_.yield_or_expressions()});
  }
  return finish(start, ast::ExprStmt{std::move(first)});
}

ast::Return StatementParser::return_statement() {
  if (!ExpressionParser::can_start(tokens_.peek())) return {};
  return {expressions_.expressions()};
}

ast::Raise StatementParser::raise_statement() {
  if (!ExpressionParser::can_start(tokens_.peek())) return {};
  ast::Raise node{expressions_.expression()};
  if (tokens_.accept("from")) node.cause = expressions_.expression();
  return node;
}

ast::Assert StatementParser::assert_statement() {
  ast::Assert node{expressions_.expression()};
  if (tokens_.accept(",")) node.message = expressions_.expression();
  return node;
}

ast::Delete StatementParser::delete_statement() {
  ast::Delete node;
  do {
    node.targets.push_back(expressions_.target());
  } while (tokens_.accept(",") && ExpressionParser::can_start(tokens_.peek()));
  return node;
}

ast::Import StatementParser::import_statement() {
  ast::Import node;
  do {
    node.names.push_back(imported_name(/*may_be_dotted=*/true));
  } while (tokens_.accept(","));
  return node;
}

ast::ImportFrom StatementParser::import_from() {
  ast::ImportFrom node;
  while (tokens_.at(".") || tokens_.at("...")) {
    node.level += static_cast<std::uint32_t>(tokens_.take().text.size());
  }
  if (node.level == 0 || !tokens_.at("import")) node.module = dotted_name();
  tokens_.expect("import");
  if (tokens_.at("*")) {
    node.names.push_back({tokens_.take().span, "*", ""});
    return node;
  }
  const bool is_parenthesized = tokens_.accept("(");
  do {
    node.names.push_back(imported_name(/*may_be_dotted=*/false));
  } while (tokens_.accept(",") && !(is_parenthesized && tokens_.at(")")));
  if (is_parenthesized) tokens_.expect(")");
  return node;
}

ast::Stmt StatementParser::lazy_import() {
  tokens_.require(rules::kLazyImports, "a lazy import");
  const Span start = tokens_.take().span;
  if (tokens_.take().is("import")) {
    ast::Import node = import_statement();
    node.is_lazy = true;
    return finish(start, std::move(node));
  }
  ast::ImportFrom node = import_from();
  node.is_lazy = true;
  if (node.names.front().name == "*" || (node.level == 0 && node.module == "__future__"))
    throw SyntaxError(tokens_.span_from(start), "this import cannot be lazy");
  return finish(start, std::move(node));
}

ast::ImportedName StatementParser::imported_name(bool may_be_dotted) {
  ast::ImportedName node{tokens_.here(), may_be_dotted ? dotted_name() : tokens_.expect_name(), ""};
  if (tokens_.accept("as")) node.alias = tokens_.expect_name();
  node.span = tokens_.span_from(node.span);
  return node;
}

std::string StatementParser::dotted_name() {
  std::string text = tokens_.expect_name();
  while (tokens_.accept(".")) text.append(".").append(tokens_.expect_name());
  return text;
}

std::vector<std::string> StatementParser::names() {
  std::vector<std::string> list;
  do {
    list.push_back(tokens_.expect_name());
  } while (tokens_.accept(","));
  return list;
}

ast::TypeAlias StatementParser::type_alias() {
  tokens_.require(rules::kTypeParameters, "the 'type' statement");
  tokens_.take();
  ast::TypeAlias node{tokens_.expect_name(), type_parameters(), {}};
  tokens_.expect("=");
  node.value = expressions_.expression();
  return node;
}

ast::Havoc StatementParser::havoc() {
  require_minipy("havoc");
  tokens_.take();
  ast::Havoc node{name()};
  if (tokens_.accept(":")) node.annotation = expressions_.expression();
  return node;
}

/// Where both readings parse, as in `assume (a or b)`, minipy takes the statement.
bool StatementParser::at_assume() const {
  const Token& next = tokens_.peek(1);
  if (!tokens_.peek().is_name("assume") || !ExpressionParser::can_start(next) || next.is("*")) {
    return false;
  }
  if (next.is("not")) return !tokens_.peek(2).is("in");
  if (!next.is("(") && !next.is("[") && !next.is("-") && !next.is("+")) return true;
  if (dialect_ != Dialect::kMinipy) return false;
  if (defines_assume_ && next.span.column == tokens_.here().end_column) return false;
  for (std::ptrdiff_t ahead = 1; !tokens_.is_line_end(ahead); ahead = tokens_.skip(ahead)) {
    const Token& token = tokens_.peek(ahead);
    if (token.is(";") || token.is("lambda")) break;
    if (token.is("=") || token.is(":") || find_operator(token, &BinaryOperator::augmented)) {
      return false;
    }
  }
  return true;
}

void StatementParser::require_minipy(std::string_view construct) const {
  if (dialect_ == Dialect::kMinipy) return;
  tokens_.fail(fmt::format("'{}' is a statement only in a .minipy file", construct));
}

ast::Expr StatementParser::name() {
  const Span span = tokens_.here();
  return {span, ast::Name{tokens_.expect_name()}};
}

}  // namespace everypath::syntax
