// Names, literals, displays, comprehensions and f-strings.

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

#include "support/python_rules.h"
#include "syntax/parsers/expression_parser.h"

namespace everypath::syntax {
namespace {

/// The text after one token and before a later one of the same list, without its comments.
std::string text_between(const Token& first, const Token& last) {
  std::string text;
  for (const Token* token = &first; token != &last; ++token) {
    if (token != &first) text += token->text;
    bool in_comment = false;
    for (const char c :
         // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the ends of a range
         std::string_view(token->text.data() + token->text.size(), token[1].text.data())) {
      in_comment = c == '#' || (in_comment && c != '\n');
      if (!in_comment) text += c;
    }
  }
  return text;
}

}  // namespace

ast::Expr ExpressionParser::atom() {
  const Span start = tokens_.here();
  if (tokens_.at(TokenKind::kName)) return {start, ast::Name{tokens_.expect_name()}};
  if (tokens_.at(TokenKind::kNumber)) return number_literal(tokens_.take());
  if (tokens_.at(TokenKind::kString) || tokens_.at(TokenKind::kFStringStart)) return strings();
  if (tokens_.at("(")) return parenthesized();
  if (tokens_.at("[")) return bracketed();
  if (tokens_.at("{")) return braced();
  if (tokens_.accept("None")) return {start, ast::None{}};
  if (tokens_.accept("True")) return {start, ast::Bool{true}};
  if (tokens_.accept("False")) return {start, ast::Bool{false}};
  if (tokens_.accept("...")) return {start, ast::Ellipsis{}};
  tokens_.fail_expecting("an expression");
}

ast::Expr ExpressionParser::parenthesized() {
  const Span start = tokens_.take().span;
  if (tokens_.accept(")")) return {tokens_.span_from(start), ast::Tuple{}};
  const bool is_yield = tokens_.at("yield");
  ast::Expr first = is_yield ? yield() : starred_or_named();
  if (!is_yield && at_for_clause()) {
    ast::Comprehension node = comprehension(ast::Comprehension::Kind::kGenerator, std::move(first));
    tokens_.expect(")");
    return {tokens_.span_from(start), std::move(node)};
  }
  if (!is_yield && tokens_.at(",")) {
    ast::Tuple node{remaining_items(std::move(first), ")")};
    return {tokens_.span_from(start), std::move(node)};
  }
  close(")");
  if (first.is<ast::Starred>())
    throw SyntaxError(first.span, "cannot use a starred expression here");
  return first;
}

ast::Expr ExpressionParser::bracketed() {
  const Span start = tokens_.take().span;
  if (tokens_.accept("]")) return {tokens_.span_from(start), ast::List{}};
  ast::Expr first = starred_or_named();
  if (at_for_clause()) {
    ast::Comprehension node = comprehension(ast::Comprehension::Kind::kList, std::move(first));
    tokens_.expect("]");
    return {tokens_.span_from(start), std::move(node)};
  }
  ast::List node{remaining_items(std::move(first), "]")};
  return {tokens_.span_from(start), std::move(node)};
}

ast::Expr ExpressionParser::braced() {
  const Span start = tokens_.take().span;
  if (tokens_.accept("}")) return {tokens_.span_from(start), ast::Dict{}};
  if (tokens_.at("**")) return dictionary(dictionary_item(), start);
  const bool can_be_key = !tokens_.at("*") && !tokens_.peek(1).is(":=");
  ast::Expr first = starred_or_named();
  if (can_be_key && tokens_.accept(":")) return dictionary({std::move(first), expression()}, start);
  if (at_for_clause()) {
    ast::Comprehension node = comprehension(ast::Comprehension::Kind::kSet, std::move(first));
    tokens_.expect("}");
    return {tokens_.span_from(start), std::move(node)};
  }
  ast::Set node{remaining_items(std::move(first), "}")};
  return {tokens_.span_from(start), std::move(node)};
}

ast::Expr ExpressionParser::dictionary(ast::DictItem first, Span start) {
  if (!first.key && at_for_clause()) {
    tokens_.require(rules::kUnpackingInComprehensions, "unpacking in a comprehension");
    std::swap(first.key, first.value);
  }
  if (at_for_clause()) {
    ast::Comprehension node = comprehension(ast::Comprehension::Kind::kDict, std::move(*first.key));
    node.value = std::move(first.value);
    tokens_.expect("}");
    return {tokens_.span_from(start), std::move(node)};
  }
  ast::Dict node;
  node.items.push_back(std::move(first));
  while (tokens_.accept(",") && !tokens_.at("}")) node.items.push_back(dictionary_item());
  close("}");
  return {tokens_.span_from(start), std::move(node)};
}

ast::DictItem ExpressionParser::dictionary_item() {
  if (tokens_.accept("**")) return {{}, operation(Precedence::kBitOr)};
  ast::Expr key = expression();
  tokens_.expect(":");
  return {std::move(key), expression()};
}

std::vector<ast::Expr> ExpressionParser::remaining_items(ast::Expr first, Symbol closer) {
  std::vector<ast::Expr> items;
  items.push_back(std::move(first));
  while (tokens_.accept(",") && !tokens_.at(closer)) items.push_back(starred_or_named());
  close(closer);
  return items;
}

void ExpressionParser::close(Symbol closer) {
  if (!tokens_.accept(closer))
    tokens_.fail_expecting(fmt::format("',' or '{}'", closer.spelling()));
}

bool ExpressionParser::at_for_clause() const {
  return tokens_.at("for") || (tokens_.at("async") && tokens_.peek(1).is("for"));
}

ast::Comprehension ExpressionParser::comprehension(ast::Comprehension::Kind kind,
                                                   ast::Expr element) {
  if (element.is<ast::Starred>())
    tokens_.require(rules::kUnpackingInComprehensions, "unpacking in a comprehension");
  ast::Comprehension node{kind, std::move(element), {}, {}};
  while (at_for_clause()) {
    ast::ForClause& clause = node.clauses.emplace_back();
    clause.is_async = tokens_.accept("async");
    tokens_.take();
    clause.target = targets();
    tokens_.expect("in");
    clause.iterable = operation(Precedence::kOr);
    while (tokens_.accept("if")) clause.conditions.push_back(operation(Precedence::kOr));
  }
  return node;
}

ast::Expr ExpressionParser::strings() {
  const Span start = tokens_.here();
  StringBuilder builder;
  const bool is_template = StringPrefix(tokens_.peek().text).is_template;
  if (is_template) {
    tokens_.require(rules::kTemplateStrings, "a template string");
    builder.mark_as_template();
  }
  while (true) {
    const bool has_more = tokens_.at(TokenKind::kString) || tokens_.at(TokenKind::kFStringStart);
    if (has_more && StringPrefix(tokens_.peek().text).is_template != is_template)
      tokens_.fail("cannot mix template strings with other strings");
    if (tokens_.at(TokenKind::kString)) {
      builder.add_string(tokens_.take());
    } else if (tokens_.at(TokenKind::kFStringStart)) {
      f_string_parts(builder, StringPrefix(tokens_.take().text).is_raw);
      tokens_.expect(TokenKind::kFStringEnd, "the end of the f-string");
    } else {
      return std::move(builder).finish(tokens_.span_from(start));
    }
  }
}

void ExpressionParser::f_string_parts(StringBuilder& builder, bool is_raw) {
  builder.mark_as_f_string();
  while (true) {
    if (tokens_.at(TokenKind::kFStringText)) {
      const Token& text = tokens_.take();
      builder.add_text(text.text, text.span, is_raw);
    } else if (tokens_.at("{")) {
      replacement_field(builder, is_raw);
    } else {
      return;
    }
  }
}

void ExpressionParser::replacement_field(StringBuilder& builder, bool is_raw) {
  const Token& opening = tokens_.take();
  ast::Interpolation node{yield_or_expressions()};
  if (builder.is_template() && !tokens_.at(TokenKind::kError))
    node.source = text_between(opening, tokens_.peek());
  const bool shows_source = tokens_.accept("=");
  if (shows_source && !tokens_.at(TokenKind::kError)) {
    builder.add_text(text_between(opening, tokens_.peek()), node.value->span, /*is_raw=*/true);
  }
  if (tokens_.accept("!")) node.conversion = conversion();
  if (tokens_.at(":")) {
    const Span start = tokens_.take().span;
    StringBuilder format;
    f_string_parts(format, is_raw);
    node.format = std::move(format).finish(tokens_.span_from(start));
  }
  if (shows_source && !node.conversion && !node.format) node.conversion = 'r';
  tokens_.expect("}");
  builder.add_part({tokens_.span_from(opening.span), std::move(node)});
}

char ExpressionParser::conversion() {
  const Token& letter = tokens_.peek();
  if (!letter.is_name("s") && !letter.is_name("r") && !letter.is_name("a")) {
    tokens_.fail_expecting("the conversion 's', 'r' or 'a'");
  }
  return tokens_.take().text.front();
}

}  // namespace everypath::syntax
