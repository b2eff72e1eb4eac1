// Blocks and compound statements.

#include "syntax/parsers/statement_parser.h"

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <utility>

#include "support/python_rules.h"
#include "syntax/parsers/pattern_parser.h"

namespace everypath::syntax {

StatementParser::StatementParser(const TokenList& list, Dialect dialect)
    : tokens_(list), expressions_(tokens_), dialect_(dialect) {
  for (std::size_t i = 1; dialect == Dialect::kMinipy && i < list.tokens.size(); ++i) {
    defines_assume_ |= list.tokens[i - 1].is("def") && list.tokens[i].is_name("assume");
  }
}

ast::Block StatementParser::file() {
  ast::Block block;
  while (!tokens_.at(TokenKind::kEnd)) statement(block);
  return block;
}

ast::Stmt StatementParser::lone_function() {
  tokens_.accept(TokenKind::kIndent);
  return function({});
}

void StatementParser::statement(ast::Block& block) {
  if (tokens_.at(TokenKind::kIndent)) tokens_.fail("unexpected indent");
  const Token& keyword = tokens_.peek(tokens_.at("async") ? 1 : 0);
  if (tokens_.at("if")) return block.push_back(if_chain());
  if (tokens_.at("while")) return block.push_back(while_loop());
  if (tokens_.at("try")) return block.push_back(try_statement());
  if (keyword.is("for")) return block.push_back(for_loop());
  if (keyword.is("with")) return block.push_back(with_statement());
  if (keyword.is("def") || tokens_.at("class") || tokens_.at("@")) {
    return block.push_back(definition());
  }
  if (at_match()) return block.push_back(match_statement());
  if (at_minipy_block("method", "frame")) return block.push_back(method_frame());
  if (at_minipy_block("loop", "scope")) return block.push_back(loop_scope());
  simple_statements(block);
}

Span StatementParser::end_header(Span start) {
  const Span header = tokens_.span_from(start);
  tokens_.expect(":");
  return header;
}

ast::Block StatementParser::suite() {
  const TokenStream::Level level(tokens_);
  ast::Block block;
  if (!tokens_.accept(TokenKind::kNewline)) {
    simple_statements(block);
    return block;
  }
  if (!tokens_.accept(TokenKind::kIndent)) tokens_.fail("expected an indented block");
  do {
    statement(block);
  } while (!tokens_.accept(TokenKind::kDedent));
  return block;
}

ast::Block StatementParser::optional_suite(Symbol keyword) {
  if (!tokens_.accept(keyword)) return {};
  tokens_.expect(":");
  return suite();
}

ast::Expr StatementParser::condition() {
  ast::Expr test = expressions_.named_expression();
  if (tokens_.at("=")) tokens_.fail("expected ':', found '='; to compare, write '=='");
  return test;
}

/// A loop, not recursion, since chains of `elif` grow long.
ast::Stmt StatementParser::if_chain() {
  std::vector<ast::If> branches;
  do {
    const Span start = tokens_.take().span;
    check_depth(static_cast<std::uint32_t>(branches.size()), start);
    ast::If& branch = branches.emplace_back();
    branch.condition = condition();
    branch.header = end_header(start);
    branch.body = suite();
  } while (tokens_.at("elif"));

  ast::Block rest = optional_suite("else");
  for (; !branches.empty(); branches.pop_back()) {
    ast::If& branch = branches.back();
    branch.orelse = std::exchange(rest, {});
    const Span start = branch.header;
    rest.push_back(finish(start, std::move(branch)));
  }
  return std::move(rest.front());
}

ast::Stmt StatementParser::while_loop() {
  const Span start = tokens_.take().span;
  ast::While node;
  node.condition = condition();
  node.header = end_header(start);
  node.body = suite();
  node.orelse = optional_suite("else");
  return finish(start, std::move(node));
}

ast::Stmt StatementParser::for_loop() {
  const Span start = tokens_.here();
  ast::For node;
  node.is_async = tokens_.accept("async");
  tokens_.take();
  node.target = expressions_.targets();
  tokens_.expect("in");
  node.iterable = expressions_.expressions();
  node.header = end_header(start);
  node.body = suite();
  node.orelse = optional_suite("else");
  return finish(start, std::move(node));
}

ast::Stmt StatementParser::try_statement() {
  const Span start = tokens_.take().span;
  ast::Try node{end_header(start), suite()};
  if (!tokens_.at("except") && !tokens_.at("finally")) {
    tokens_.fail_expecting("'except' or 'finally'");
  }
  while (tokens_.at("except")) handler(node);
  node.orelse = optional_suite("else");
  node.finally = optional_suite("finally");
  return finish(start, std::move(node));
}

void StatementParser::handler(ast::Try& owner) {
  const Span start = tokens_.take().span;
  const bool is_star = tokens_.accept("*");
  if (!owner.handlers.empty()) {
    if (is_star != owner.is_star) throw SyntaxError(start, "cannot mix 'except' and 'except*'");
    const ast::Handler& previous = owner.handlers.back();
    if (!previous.type) throw SyntaxError(previous.header, "a bare 'except:' must be last");
  }
  owner.is_star = is_star;

  ast::Handler node;
  if (is_star || !tokens_.at(":")) {
    node.type = expressions_.expression();
    if (tokens_.at(",")) node.type = exception_types(std::move(*node.type));
    if (tokens_.accept("as")) node.name = tokens_.expect_name();
  }
  node.header = end_header(start);
  node.body = suite();
  owner.handlers.push_back(std::move(node));
}

ast::Expr StatementParser::exception_types(ast::Expr first) {
  tokens_.require(rules::kExceptWithoutBrackets, "several exception types without parentheses");
  const Span start = first.span;
  ast::Tuple types;
  types.items.push_back(std::move(first));
  while (tokens_.accept(",") && !tokens_.at(":")) types.items.push_back(expressions_.expression());
  if (tokens_.at("as")) tokens_.fail("several exception types must be in parentheses before 'as'");
  return {tokens_.span_from(start), std::move(types)};
}

ast::Stmt StatementParser::with_statement() {
  const Span start = tokens_.here();
  ast::With node;
  node.is_async = tokens_.accept("async");
  tokens_.take();
  const bool is_parenthesized = at_parenthesized_with_items() && tokens_.accept("(");
  do {
    ast::WithItem item{expressions_.expression()};
    if (tokens_.accept("as")) item.target = expressions_.target();
    node.items.push_back(std::move(item));
  } while (tokens_.accept(",") && !(is_parenthesized && tokens_.at(")")));
  if (is_parenthesized) tokens_.expect(")");
  node.header = end_header(start);
  node.body = suite();
  return finish(start, std::move(node));
}

/// Tells `with (a, b as c):` from parentheses that belong to an expression.
bool StatementParser::at_parenthesized_with_items() const {
  if (!tokens_.at("(") || tokens_.peek(1).is(")")) return false;
  const std::ptrdiff_t end = tokens_.skip(0);
  bool starts_item = true;
  for (std::ptrdiff_t ahead = 1; ahead < end; ahead = tokens_.skip(ahead)) {
    const Token& token = tokens_.peek(ahead);
    if (token.is("as")) return true;
    if (token.is("for") || token.is("yield") || token.is(":=") || (starts_item && token.is("*"))) {
      return false;
    }
    starts_item = token.is(",");
  }
  return tokens_.peek(end).is(":");
}

/// `match` is a keyword if its line ends in a colon, or if an operand follows it.
bool StatementParser::at_match() const {
  if (!tokens_.peek().is_name("match")) return false;
  if (tokens_.peek(1).kind == TokenKind::kName) return true;
  std::ptrdiff_t end = 1;
  while (!tokens_.is_line_end(end)) ++end;
  return tokens_.peek(end - 1).is(":");
}

ast::Stmt StatementParser::match_statement() {
  const Span start = tokens_.take().span;
  ast::Match node;
  node.subject = expressions_.named_expressions();
  node.header = end_header(start);
  tokens_.expect(TokenKind::kNewline, "the end of the line");
  tokens_.expect(TokenKind::kIndent, "an indented 'case'");
  do {
    if (!tokens_.peek().is_name("case")) tokens_.fail_expecting("'case'");
    if (!node.cases.empty() && !node.cases.back().guard &&
        is_irrefutable(node.cases.back().pattern)) {
      throw SyntaxError(node.cases.back().pattern.span,
                        "this pattern matches anything, so the cases after it are unreachable");
    }
    const Span case_start = tokens_.take().span;
    ast::Case& branch = node.cases.emplace_back();
    branch.pattern = parse_case_pattern(tokens_);
    if (tokens_.accept("if")) branch.guard = condition();
    branch.header = end_header(case_start);
    branch.body = suite();
  } while (!tokens_.accept(TokenKind::kDedent));
  return finish(start, std::move(node));
}

ast::Stmt StatementParser::definition() {
  std::vector<ast::Expr> decorators;
  while (tokens_.accept("@")) {
    decorators.push_back(expressions_.named_expression());
    tokens_.expect(TokenKind::kNewline, "the end of the line");
  }
  return tokens_.at("class") ? class_definition(std::move(decorators))
                             : function(std::move(decorators));
}

ast::Stmt StatementParser::function(std::vector<ast::Expr> decorators) {
  const Span start = tokens_.here();
  ast::FunctionDef node;
  node.decorators = std::move(decorators);
  node.is_async = tokens_.accept("async");
  if (!tokens_.accept("def")) tokens_.fail_expecting("a function or a class");
  node.name = tokens_.expect_name();
  node.type_parameters = type_parameters();
  tokens_.expect("(");
  node.parameters = expressions_.parameters(ExpressionParser::Owner::kFunction);
  tokens_.expect(")");
  if (tokens_.accept("->")) node.returns = expressions_.expression();
  node.header = end_header(start);
  if (tokens_.peek(1).kind == TokenKind::kSkippedBody) {
    tokens_.take();
    const Token& body = tokens_.take();
    node.skipped = std::make_shared<ast::SkippedBody>(
        ast::SkippedBody{std::string(body.text), body.yields, body.names_class});
  } else {
    node.body = suite();
  }
  return finish(start, std::move(node));
}

ast::Stmt StatementParser::class_definition(std::vector<ast::Expr> decorators) {
  const Span start = tokens_.take().span;
  ast::ClassDef node;
  node.decorators = std::move(decorators);
  node.name = tokens_.expect_name();
  node.type_parameters = type_parameters();
  if (tokens_.at("(")) expressions_.arguments(node.bases, node.keywords);
  node.header = end_header(start);
  node.body = suite();
  return finish(start, std::move(node));
}

std::vector<ast::TypeParameter> StatementParser::type_parameters() {
  using Kind = ast::TypeParameter::Kind;
  std::vector<ast::TypeParameter> list;
  if (!tokens_.at("[")) return list;
  tokens_.require(rules::kTypeParameters, "type parameters");
  tokens_.take();
  std::set<std::string> seen;
  do {
    ast::TypeParameter node{tokens_.here(), Kind::kTypeVar, {}};
    if (tokens_.at("*") || tokens_.at("**")) {
      node.kind = tokens_.take().is("*") ? Kind::kTypeVarTuple : Kind::kParamSpec;
    }
    node.name = tokens_.expect_name();
    if (!seen.insert(node.name).second) {
      throw SyntaxError(node.span, fmt::format("duplicate type parameter '{}'", node.name));
    }
    if (node.kind == Kind::kTypeVar && tokens_.accept(":")) node.bound = expressions_.expression();
    if (tokens_.at("=")) {
      tokens_.require(rules::kTypeParameterDefaults, "the default of a type parameter");
      tokens_.take();
      node.default_value = node.kind == Kind::kTypeVarTuple ? expressions_.starred_or_expression()
                                                            : expressions_.expression();
    } else if (!list.empty() && list.back().default_value) {
      throw SyntaxError(node.span, "a type parameter without a default follows one with a default");
    }
    node.span = tokens_.span_from(node.span);
    list.push_back(std::move(node));
  } while (tokens_.accept(",") && !tokens_.at("]"));
  tokens_.expect("]");
  return list;
}

/// Without its colon, `loop-scope(inv=e)` is a subtraction.
bool StatementParser::at_minipy_block(std::string_view first, std::string_view second) const {
  if (!tokens_.peek(1).is("-") || !tokens_.peek().is_name(first) ||
      !tokens_.peek(2).is_name(second) || !tokens_.peek(3).is("(")) {
    return false;
  }
  const std::ptrdiff_t end = tokens_.skip(3);
  const bool opens_block = tokens_.peek(end + 1).kind == TokenKind::kIndent;
  if (!tokens_.peek(end).is(":") && !opens_block) return false;
  require_minipy(fmt::format("{}-{}", first, second));
  return true;
}

/// Moves past `first-second(keyword=`.
Span StatementParser::begin_minipy_block(std::string_view keyword) {
  const Span start = tokens_.here();
  while (!tokens_.accept("(")) tokens_.take();
  if (!tokens_.peek().is_name(keyword)) tokens_.fail_expecting(fmt::format("'{}='", keyword));
  tokens_.take();
  tokens_.expect("=");
  return start;
}

ast::Stmt StatementParser::method_frame() {
  const Span start = begin_minipy_block("result");
  ast::Expr result = name();
  tokens_.expect(")");
  return finish(start, ast::MethodFrame{end_header(start), std::move(result), suite()});
}

ast::Stmt StatementParser::loop_scope() {
  const Span start = begin_minipy_block("inv");
  ast::Expr invariant = expressions_.expression();
  tokens_.expect(")");
  return finish(start, ast::LoopScope{end_header(start), std::move(invariant), suite()});
}

}  // namespace everypath::syntax
