// The arguments of calls, and the parameters of functions and lambdas.

#include <fmt/format.h>

#include <string>
#include <unordered_set>
#include <utility>

#include "syntax/parsers/expression_parser.h"

namespace everypath::syntax {
namespace {

using ParameterKind = ast::Parameter::Kind;

void check_parameters(const std::vector<ast::Parameter>& parameters) {
  std::unordered_set<std::string> names;
  bool needs_default = false;
  for (const ast::Parameter& parameter : parameters) {
    if (!names.insert(parameter.name).second) {
      throw SyntaxError(parameter.span, fmt::format("duplicate parameter '{}'", parameter.name));
    }
    if (parameter.kind > ParameterKind::kPositionalOrKeyword) continue;
    if (needs_default && !parameter.default_value) {
      throw SyntaxError(parameter.span, "a parameter without a default follows one with a default");
    }
    needs_default = static_cast<bool>(parameter.default_value);
  }
}

}  // namespace

void ExpressionParser::arguments(std::vector<ast::Expr>& positional,
                                 std::vector<ast::Keyword>& keywords) {
  tokens_.take();
  std::unordered_set<std::string> names;
  bool has_unpacked_keywords = false;
  while (!tokens_.at(")")) {
    const Span start = tokens_.here();
    if (tokens_.at("**") || (tokens_.at(TokenKind::kName) && tokens_.peek(1).is("="))) {
      std::string name = tokens_.at("**") ? "" : tokens_.expect_name();
      has_unpacked_keywords |= name.empty();
      if (!name.empty() && !names.insert(name).second) {
        throw SyntaxError(start, fmt::format("keyword argument '{}' is repeated", name));
      }
      tokens_.take();
      ast::Expr value = expression();
      keywords.push_back({tokens_.span_from(start), std::move(name), std::move(value)});
    } else {
      positional.push_back(positional_argument(positional.empty() && keywords.empty()));
      if (has_unpacked_keywords || (!keywords.empty() && !positional.back().is<ast::Starred>())) {
        if (!tokens_.at(",") && !tokens_.at(")")) break;
        throw SyntaxError(start, "a positional argument follows a keyword argument");
      }
    }
    if (!tokens_.accept(",")) break;
  }
  close(")");
}

ast::Expr ExpressionParser::positional_argument(bool is_first) {
  const Span start = tokens_.here();
  ast::Expr argument = tokens_.at("*") ? starred(Precedence::kConditional) : named_expression();
  if (!at_for_clause()) return argument;
  ast::Comprehension node =
      comprehension(ast::Comprehension::Kind::kGenerator, std::move(argument));
  if (!is_first || tokens_.at(",")) {
    throw SyntaxError(tokens_.span_from(start),
                      "a generator expression needs parentheses unless it is the only argument");
  }
  return {tokens_.span_from(start), std::move(node)};
}

std::vector<ast::Parameter> ExpressionParser::parameters(Owner owner) {
  const Symbol closer = owner == Owner::kFunction ? Symbol(")") : Symbol(":");
  std::vector<ast::Parameter> list;
  ParameterKind kind = ParameterKind::kPositionalOrKeyword;
  while (!tokens_.at(closer)) {
    if (kind == ParameterKind::kVarKeyword) tokens_.fail("no parameter can follow the '**' one");
    if (tokens_.at("/")) {
      if (list.empty() || list.front().kind != ParameterKind::kPositionalOrKeyword ||
          kind != ParameterKind::kPositionalOrKeyword) {
        tokens_.fail("'/' may appear once, after a parameter and before '*'");
      }
      tokens_.take();
      for (ast::Parameter& earlier : list) earlier.kind = ParameterKind::kPositionalOnly;
    } else if (tokens_.at("*")) {
      if (kind == ParameterKind::kKeywordOnly) tokens_.fail("'*' may appear only once");
      kind = ParameterKind::kKeywordOnly;
      tokens_.take();
      if (tokens_.at(TokenKind::kName)) {
        list.push_back(parameter(owner, ParameterKind::kVarPositional));
      } else if (!tokens_.at(",") || tokens_.peek(1).kind != TokenKind::kName) {
        tokens_.fail("a named parameter must follow a bare '*'");
      }
    } else {
      if (tokens_.accept("**")) kind = ParameterKind::kVarKeyword;
      list.push_back(parameter(owner, kind));
    }
    if (!tokens_.accept(",")) break;
  }
  check_parameters(list);
  return list;
}

ast::Parameter ExpressionParser::parameter(Owner owner, ParameterKind kind) {
  ast::Parameter node{tokens_.here(), kind, tokens_.expect_name()};
  if (owner == Owner::kFunction && tokens_.accept(":")) {
    node.annotation =
        kind == ParameterKind::kVarPositional ? starred_or_expression() : expression();
  }
  node.span = tokens_.span_from(node.span);
  if (tokens_.at("=")) {
    if (kind == ParameterKind::kVarPositional || kind == ParameterKind::kVarKeyword) {
      tokens_.fail("a starred parameter cannot have a default");
    }
    tokens_.take();
    node.default_value = expression();
  }
  return node;
}

}  // namespace everypath::syntax
