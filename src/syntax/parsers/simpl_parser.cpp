#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "syntax/parser.h"
#include "syntax/tokens/characters.h"
#include "syntax/tokens/lexer.h"
#include "syntax/tokens/scanner.h"
#include "syntax/tokens/token_stream.h"

namespace everypath::syntax {
namespace {

namespace simpl = ast::simpl;

/// The comparison that `text` opens with, if that is written as one sign.
std::optional<Symbol> comparison_sign(std::string_view text) {
  if (text.starts_with("≤")) return Symbol("<=");
  if (text.starts_with("≥")) return Symbol(">=");
  return std::nullopt;
}

/// SIMPL borrows Python's tokens. Its keywords are names, which the parser tells apart.
class SimplLexer {
 public:
  explicit SimplLexer(std::string_view text) : scanner_(text, {1, 1, 1, 1}) {}

  TokenList run() && {
    while (!scanner_.at_end()) step();
    list_.tokens.push_back({.kind = TokenKind::kEnd, .span = scanner_.span_from(scanner_)});
    return std::move(list_);
  }

 private:
  void step() {
    const Scanner start = scanner_;
    const char c = scanner_.peek();
    if (c == '#') return scanner_.skip_to_line_end();
    if (is_blank(c) || c == '\n') {
      if (c == '\n' && ends_statement()) emit(TokenKind::kNewline, start);
      return scanner_.advance();
    }
    if (const std::optional<Symbol> sign = comparison_sign(scanner_.rest())) {
      scanner_.advance(std::string_view("≤").size());
      return emit(TokenKind::kSymbol, start, *sign);
    }
    if (is_digit(c)) {
      while (is_digit(scanner_.peek())) scanner_.advance();
      if (word_length() > 0) throw SyntaxError(scanner_.span_from(start), "invalid number");
      return emit(TokenKind::kNumber, start);
    }
    if (is_name_byte(c)) {
      Scanner word(scanner_.rest().substr(0, word_length()), scanner_.here());
      const Scanner before = word;
      scan_name(word);
      scanner_.advance(word.text_from(before).size());
      return emit(TokenKind::kName, start);
    }
    if (std::string_view("+-*/<>=!(){},;").find(c) == std::string_view::npos) {
      throw SyntaxError(scanner_.here(), invalid_character_message(c));
    }
    scanner_.advance((c == '<' || c == '>' || c == '=') && scanner_.peek(1) == '=' ? 2 : 1);
    emit(TokenKind::kSymbol, start, Symbol::find(scanner_.text_from(start)).value());
    count_brackets(list_.tokens.back());
  }

  /// The bytes ahead that may be part of a name.
  [[nodiscard]] std::size_t word_length() const {
    const std::string_view rest = scanner_.rest();
    std::size_t length = 0;
    while (length < rest.size() && is_name_byte(rest[length]) &&
           !comparison_sign(rest.substr(length))) {
      ++length;
    }
    return length;
  }

  [[nodiscard]] bool ends_statement() const {
    return (open_.empty() || open_.back().is("{")) && !list_.tokens.empty() &&
           list_.tokens.back().kind != TokenKind::kNewline;
  }

  void count_brackets(const Token& token) {
    if (token.closes_bracket() && !open_.empty()) open_.pop_back();
    if (token.opens_bracket()) open_.push_back(token);
    if (open_.size() > kMaxBrackets) {
      throw SyntaxError(token.span,
                        fmt::format("too many nested brackets: the limit is {}", kMaxBrackets));
    }
  }

  void emit(TokenKind kind, const Scanner& start, Symbol symbol = {}) {
    list_.tokens.push_back({.kind = kind,
                            .symbol = symbol,
                            .span = scanner_.span_from(start),
                            .text = scanner_.text_from(start)});
  }

  Scanner scanner_;
  TokenList list_;
  std::vector<Token> open_;
};

struct SimplOperator {
  Symbol symbol;
  simpl::Kind kind;
  int strength;
};

constexpr int kComparisonStrength = 0;
constexpr int kSignStrength = 3;
constexpr std::array<SimplOperator, 9> kSimplOperators = {{
    {"<", simpl::Kind::kLess, kComparisonStrength},
    {">", simpl::Kind::kGreater, kComparisonStrength},
    {"<=", simpl::Kind::kLessEqual, kComparisonStrength},
    {">=", simpl::Kind::kGreaterEqual, kComparisonStrength},
    {"==", simpl::Kind::kEqual, kComparisonStrength},
    {"+", simpl::Kind::kAdd, 1},
    {"-", simpl::Kind::kSubtract, 1},
    {"*", simpl::Kind::kMultiply, 2},
    {"/", simpl::Kind::kDivide, 2},
}};

class SimplParser {
 public:
  explicit SimplParser(const TokenList& list) : tokens_(list) {}

  simpl::Program program() {
    simpl::Program result;
    std::set<std::string> names;
    do {
      const simpl::Function& added = result.functions.emplace_back(function());
      if (!names.insert(added.name).second) {
        throw SyntaxError(added.header, fmt::format("'{}' is defined twice", added.name));
      }
      skip_separators();
    } while (at_function());

    if (!tokens_.at(TokenKind::kName) || !tokens_.peek(1).is("(")) {
      tokens_.fail_expecting("a function, or the call that ends the program");
    }
    result.call = primary();
    skip_separators();
    tokens_.expect(TokenKind::kEnd, "the end of the program after its call");
    return result;
  }

 private:
  [[nodiscard]] bool at_function() const {
    if (!tokens_.peek(1).is("(")) return false;
    const std::ptrdiff_t end = tokens_.skip(1);
    return tokens_.peek(tokens_.peek(end).kind == TokenKind::kNewline ? end + 1 : end).is("{");
  }

  simpl::Function function() {
    const Span start = tokens_.here();
    simpl::Function result{start, start, name(), {}, {}};
    std::set<std::string> seen;
    parenthesized_list([&] {
      const Span place = tokens_.here();
      const std::string& parameter = result.parameters.emplace_back(name());
      if (!seen.insert(parameter).second) {
        throw SyntaxError(place, fmt::format("duplicate parameter '{}'", parameter));
      }
    });
    result.header = tokens_.span_from(start);
    tokens_.accept(TokenKind::kNewline);
    result.body = sequence();
    result.span = tokens_.span_from(start);
    return result;
  }

  simpl::Node sequence() {
    simpl::Node node = begin(simpl::Kind::kSequence);
    tokens_.expect("{");
    skip_separators();
    do {
      node.children.push_back(statement());
    } while (skip_separators() && !tokens_.at("}") && !tokens_.at(TokenKind::kEnd));
    tokens_.expect("}");
    return finished(std::move(node));
  }

  simpl::Node statement() {
    const TokenStream::Level level(tokens_);
    tokens_.accept(TokenKind::kNewline);
    if (tokens_.at("{")) return sequence();
    if (tokens_.peek().is_name("if")) return guarded(simpl::Kind::kIf, "then");
    if (tokens_.peek().is_name("while")) return guarded(simpl::Kind::kWhile, "do");
    if (tokens_.peek().is_name("assert")) return assertion();
    if (tokens_.peek(1).is("=")) return assignment();
    return expression();
  }

  simpl::Node assertion() {
    simpl::Node node = begin(simpl::Kind::kAssert);
    tokens_.take();
    node.children.push_back(expression());
    return finished(std::move(node));
  }

  simpl::Node assignment() {
    simpl::Node node = begin(simpl::Kind::kAssign);
    node.text = name();
    tokens_.take();
    node.children.push_back(statement());
    return finished(std::move(node));
  }

  simpl::Node guarded(simpl::Kind kind, std::string_view keyword) {
    simpl::Node node = begin(kind);
    tokens_.take();
    node.children.push_back(expression());
    node.header = tokens_.span_from(node.span);
    expect_keyword(keyword);
    node.children.push_back(statement());
    if (kind == simpl::Kind::kIf) {
      expect_keyword("else");
      node.children.push_back(statement());
    }
    node.span = tokens_.span_from(node.span);
    return node;
  }

  simpl::Node expression(int weakest = kComparisonStrength) {
    TokenStream::Level level(tokens_);
    const Span start = tokens_.here();
    simpl::Node left = primary();
    while (true) {
      const auto* found =
          std::find_if(kSimplOperators.begin(), kSimplOperators.end(),
                       [&](const SimplOperator& op) { return tokens_.at(op.symbol); });
      if (found == kSimplOperators.end() || found->strength < weakest) return left;
      tokens_.take();
      tokens_.accept(TokenKind::kNewline);
      simpl::Node node{found->kind, start, start};
      node.children.push_back(std::move(left));
      node.children.push_back(expression(found->strength + 1));
      left = finished(std::move(node));
      level.sink();
    }
  }

  simpl::Node primary() {
    if (tokens_.accept("(")) {
      simpl::Node inner = expression();
      tokens_.expect(")");
      return inner;
    }
    simpl::Node node = begin(simpl::Kind::kName);
    if (tokens_.accept("-")) {
      node.kind = simpl::Kind::kNegate;
      node.children.push_back(expression(kSignStrength));
    } else if (tokens_.accept("!")) {
      // It takes a boolean, so `!a < b` can only mean `!(a < b)`.
      node.kind = simpl::Kind::kNot;
      node.children.push_back(expression());
    } else if (tokens_.at(TokenKind::kNumber)) {
      const std::string_view digits = tokens_.take().text;
      node.kind = simpl::Kind::kInt;
      node.text = digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
    } else if (const std::optional<simpl::Kind> constant = constant_here()) {
      node.kind = *constant;
      tokens_.take();
    } else {
      node.text = name("an expression");
      if (tokens_.at("(")) {
        node.kind = simpl::Kind::kCall;
        parenthesized_list([&] { node.children.push_back(expression()); });
      }
    }
    return finished(std::move(node));
  }

  [[nodiscard]] std::optional<simpl::Kind> constant_here() const {
    if (tokens_.peek().is_name("True")) return simpl::Kind::kTrue;
    if (tokens_.peek().is_name("False")) return simpl::Kind::kFalse;
    if (tokens_.peek().is_name("unit")) return simpl::Kind::kUnit;
    return std::nullopt;
  }

  std::string name(std::string_view description = "a name") {
    constexpr std::array<std::string_view, 6> kKeywords = {"assert", "do",   "else",
                                                           "if",     "then", "while"};
    if (!tokens_.at(TokenKind::kName) || constant_here() ||
        std::binary_search(kKeywords.begin(), kKeywords.end(), tokens_.peek().text)) {
      tokens_.fail_expecting(description);
    }
    return tokens_.expect_name();
  }

  template <typename ParseItem>
  void parenthesized_list(ParseItem item) {
    tokens_.expect("(");
    if (tokens_.accept(")")) return;
    do {
      item();
    } while (tokens_.accept(","));
    tokens_.expect(")");
  }

  /// The keyword may start a line.
  void expect_keyword(std::string_view keyword) {
    if (tokens_.peek(1).is_name(keyword)) tokens_.accept(TokenKind::kNewline);
    if (!tokens_.peek().is_name(keyword)) tokens_.fail_expecting(fmt::format("'{}'", keyword));
    tokens_.take();
  }

  /// Returns whether there were any.
  bool skip_separators() {
    bool any = false;
    while (tokens_.accept(";") || tokens_.accept(TokenKind::kNewline)) any = true;
    return any;
  }

  [[nodiscard]] simpl::Node begin(simpl::Kind kind) const {
    return {kind, tokens_.here(), tokens_.here()};
  }

  [[nodiscard]] simpl::Node finished(simpl::Node node) const {
    node.header = node.span = tokens_.span_from(node.span);
    return node;
  }

  TokenStream tokens_;
};

}  // namespace

ast::simpl::Program parse_simpl(const Source& source) {
  const TokenList list = SimplLexer(source.text()).run();
  return SimplParser(list).program();
}

}  // namespace everypath::syntax
