// Operators, by precedence climbing, and the trailers of a primary.

#include "syntax/parsers/expression_parser.h"

#include <optional>
#include <string>
#include <utility>

namespace everypath::syntax {
namespace {

std::optional<ast::CompareOp> comparison_at(const TokenStream& tokens) {
  using enum ast::CompareOp;
  if (tokens.at("==")) return kEqual;
  if (tokens.at("!=")) return kNotEqual;
  if (tokens.at("<")) return kLess;
  if (tokens.at("<=")) return kLessEqual;
  if (tokens.at(">")) return kGreater;
  if (tokens.at(">=")) return kGreaterEqual;
  if (tokens.at("in")) return kIn;
  if (tokens.at("is")) return tokens.peek(1).is("not") ? kIsNot : kIs;
  if (tokens.at("not") && tokens.peek(1).is("in")) return kNotIn;
  return std::nullopt;
}

std::optional<ast::UnaryOp> prefix_at(const TokenStream& tokens, Precedence weakest) {
  using enum ast::UnaryOp;
  if (tokens.at("not") && weakest <= Precedence::kNot) return kNot;
  if (weakest > Precedence::kSign) return std::nullopt;
  if (tokens.at("-")) return kNegate;
  if (tokens.at("+")) return kPlus;
  if (tokens.at("~")) return kInvert;
  return std::nullopt;
}

}  // namespace

bool ExpressionParser::can_start(const Token& token) {
  if (token.kind != TokenKind::kSymbol) {
    return token.kind == TokenKind::kName || token.kind == TokenKind::kNumber ||
           token.kind == TokenKind::kString || token.kind == TokenKind::kFStringStart;
  }
  return token.opens_bracket() || token.is("-") || token.is("+") || token.is("~") ||
         token.is("*") || token.is("...") || token.is("not") || token.is("lambda") ||
         token.is("await") || token.is("None") || token.is("True") || token.is("False");
}

ast::Expr ExpressionParser::yield_or_expressions() {
  return tokens_.at("yield") ? yield() : expressions();
}

ast::Expr ExpressionParser::expressions() {
  return sequence(&ExpressionParser::starred_or_expression);
}

ast::Expr ExpressionParser::named_expressions() {
  return sequence(&ExpressionParser::starred_or_named);
}

ast::Expr ExpressionParser::targets() { return sequence(&ExpressionParser::target); }

ast::Expr ExpressionParser::starred_or_expression() {
  return tokens_.at("*") ? starred(Precedence::kBitOr) : expression();
}

ast::Expr ExpressionParser::starred_or_named() {
  return tokens_.at("*") ? starred(Precedence::kBitOr) : named_expression();
}

ast::Expr ExpressionParser::target() {
  return tokens_.at("*") ? starred(Precedence::kBitOr) : operation(Precedence::kBitOr);
}

ast::Expr ExpressionParser::sequence(Item item) {
  const Span start = tokens_.here();
  ast::Expr first = (this->*item)();
  if (!tokens_.at(",")) return first;
  ast::Tuple tuple;
  tuple.items.push_back(std::move(first));
  while (tokens_.accept(",") && can_start(tokens_.peek())) tuple.items.push_back((this->*item)());
  return {tokens_.span_from(start), std::move(tuple)};
}

ast::Expr ExpressionParser::starred(Precedence weakest) {
  const Span start = tokens_.take().span;
  ast::Starred node{weakest == Precedence::kConditional ? expression() : operation(weakest)};
  return {tokens_.span_from(start), std::move(node)};
}

ast::Expr ExpressionParser::named_expression() {
  if (!tokens_.at(TokenKind::kName) || !tokens_.peek(1).is(":=")) return expression();
  const Span start = tokens_.here();
  ast::Walrus node{atom(), {}};
  tokens_.take();
  node.value = expression();
  return {tokens_.span_from(start), std::move(node)};
}

ast::Expr ExpressionParser::yield() {
  const Span start = tokens_.take().span;
  if (tokens_.accept("from")) {
    ast::YieldFrom node{expression()};
    return {tokens_.span_from(start), std::move(node)};
  }
  ast::Yield node;
  if (can_start(tokens_.peek())) node.value = expressions();
  return {tokens_.span_from(start), std::move(node)};
}

ast::Expr ExpressionParser::expression() {
  if (tokens_.at("lambda")) return lambda();
  const Span start = tokens_.here();
  ast::Expr value = operation(Precedence::kOr);
  if (tokens_.at("if")) return conditional(std::move(value), start);
  return value;
}

ast::Expr ExpressionParser::lambda() {
  const TokenStream::Level level(tokens_);
  const Span start = tokens_.take().span;
  ast::Lambda node{parameters(Owner::kLambda), {}};
  tokens_.expect(":");
  node.body = expression();
  return {tokens_.span_from(start), std::move(node)};
}

ast::Expr ExpressionParser::conditional(ast::Expr then, Span start) {
  const TokenStream::Level level(tokens_);
  tokens_.take();
  ast::Conditional node{operation(Precedence::kOr), std::move(then), {}};
  tokens_.expect("else");
  node.otherwise = expression();
  return {tokens_.span_from(start), std::move(node)};
}

ast::Expr ExpressionParser::operation(Precedence weakest) {
  TokenStream::Level level(tokens_);
  const Span start = tokens_.here();
  ast::Expr left = prefixed(weakest);
  while (add_trailer(left, start)) level.sink();
  while (extend(left, start, weakest)) level.sink();
  return left;
}

/// The operand of a prefix takes all trailers, so none is left to attach to the result.
ast::Expr ExpressionParser::prefixed(Precedence weakest) {
  const Span start = tokens_.here();
  if (const std::optional<ast::UnaryOp> op = prefix_at(tokens_, weakest)) {
    tokens_.take();
    ast::Unary node{*op,
                    operation(*op == ast::UnaryOp::kNot ? Precedence::kNot : Precedence::kSign)};
    return {tokens_.span_from(start), std::move(node)};
  }
  if (weakest <= Precedence::kAwait && tokens_.accept("await")) {
    ast::Await node{operation(Precedence::kAtom)};
    return {tokens_.span_from(start), std::move(node)};
  }
  return atom();
}

/// Makes `left` the first operand of the next operator, if that binds tightly enough.
bool ExpressionParser::extend(ast::Expr& left, Span start, Precedence weakest) {
  if (const BinaryOperator* binary = find_operator(tokens_.peek(), &BinaryOperator::symbol)) {
    if (binary->precedence < weakest) return false;
    tokens_.take();
    ast::Binary node{binary->op, std::move(left), operation(binary->right())};
    left = {tokens_.span_from(start), std::move(node)};
  } else if (weakest <= Precedence::kCompare && comparison_at(tokens_)) {
    left = comparison(std::move(left), start);
  } else if (weakest <= Precedence::kAnd && tokens_.at("and")) {
    left = logical(std::move(left), start, ast::LogicalOp::kAnd);
  } else if (weakest <= Precedence::kOr && tokens_.at("or")) {
    left = logical(std::move(left), start, ast::LogicalOp::kOr);
  } else {
    return false;
  }
  return true;
}

ast::Expr ExpressionParser::logical(ast::Expr first, Span start, ast::LogicalOp op) {
  const Symbol keyword = tokens_.peek().symbol;
  ast::Logical node{op, {}};
  node.operands.push_back(std::move(first));
  while (tokens_.accept(keyword)) {
    node.operands.push_back(
        operation(op == ast::LogicalOp::kOr ? Precedence::kAnd : Precedence::kNot));
  }
  return {tokens_.span_from(start), std::move(node)};
}

ast::Expr ExpressionParser::comparison(ast::Expr first, Span start) {
  ast::Compare node;
  node.operands.push_back(std::move(first));
  while (const std::optional<ast::CompareOp> op = comparison_at(tokens_)) {
    tokens_.take();
    if (op == ast::CompareOp::kIsNot || op == ast::CompareOp::kNotIn) tokens_.take();
    node.ops.push_back(*op);
    node.operands.push_back(operation(Precedence::kBitOr));
  }
  return {tokens_.span_from(start), std::move(node)};
}

bool ExpressionParser::add_trailer(ast::Expr& object, Span start) {
  if (tokens_.accept(".")) {
    ast::Attribute node{std::move(object), tokens_.expect_name()};
    object = {tokens_.span_from(start), std::move(node)};
  } else if (tokens_.at("(")) {
    ast::Call node{std::move(object), {}};
    arguments(node.arguments, node.keywords);
    object = {tokens_.span_from(start), std::move(node)};
  } else if (tokens_.accept("[")) {
    ast::Subscript node{std::move(object), index()};
    close("]");
    object = {tokens_.span_from(start), std::move(node)};
  } else {
    return false;
  }
  return true;
}

ast::Expr ExpressionParser::index() {
  const Span start = tokens_.here();
  ast::Expr first = slice_or_item();
  if (!tokens_.at(",") && !first.is<ast::Starred>()) return first;
  ast::Tuple tuple;
  tuple.items.push_back(std::move(first));
  while (tokens_.accept(",") && !tokens_.at("]")) tuple.items.push_back(slice_or_item());
  return {tokens_.span_from(start), std::move(tuple)};
}

ast::Expr ExpressionParser::slice_or_item() {
  if (tokens_.at("*")) return starred(Precedence::kConditional);
  const Span start = tokens_.here();
  ast::Slice slice;
  if (!tokens_.at(":")) {
    ast::Expr item = named_expression();
    if (!tokens_.at(":")) return item;
    slice.lower = std::move(item);
  }
  tokens_.take();
  if (can_start(tokens_.peek())) slice.upper = expression();
  if (tokens_.accept(":") && can_start(tokens_.peek())) slice.step = expression();
  return {tokens_.span_from(start), std::move(slice)};
}

}  // namespace everypath::syntax
