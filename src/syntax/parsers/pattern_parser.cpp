#include "syntax/parsers/pattern_parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <complex>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "syntax/parsers/expression_parser.h"

namespace everypath::syntax {
namespace {

using ast::Pattern;

/// The names that `pattern` binds. Throws where that is ambiguous.
std::set<std::string> captured_names(const Pattern& pattern) {
  std::set<std::string> names;
  const auto add = [&](const std::string& name, Span span) {
    if (!names.insert(name).second) {
      throw SyntaxError(span, fmt::format("the pattern binds '{}' twice", name));
    }
  };
  for (const Pattern& child : pattern.children) {
    const std::set<std::string> inner = captured_names(child);
    if (pattern.kind != Pattern::Kind::kOr || &child == &pattern.children.front()) {
      for (const std::string& name : inner) add(name, child.span);
    } else if (inner != names) {
      throw SyntaxError(child.span, "alternative patterns bind different names");
    }
  }
  if (!pattern.name.empty()) add(pattern.name, pattern.span);
  return names;
}

/// Exact for an int of up to 64 bits.
std::optional<std::complex<long double>> number_in(const ast::Expr& key) {
  constexpr std::size_t kMostDigits = 19;
  if (const auto* truth = key.as<ast::Bool>()) return truth->value ? 1.0L : 0.0L;
  if (const auto* real = key.as<ast::Float>()) return static_cast<long double>(real->value);
  if (const auto* imaginary = key.as<ast::Imaginary>())
    return std::complex<long double>(0, imaginary->value);
  if (const auto* whole = key.as<ast::Int>(); whole && whole->digits.size() <= kMostDigits)
    return std::stold(whole->digits);
  if (const auto* negated = key.as<ast::Unary>()) {
    if (const auto number = number_in(*negated->operand)) return -*number;
  }
  return std::nullopt;
}

/// Of two keys in a mapping pattern. It may miss a truth, which the match itself then finds.
bool are_equal_literals(const ast::Expr& left, const ast::Expr& right) {
  if (left.is<ast::Str>() && right.is<ast::Str>())
    return left.as<ast::Str>()->value == right.as<ast::Str>()->value;
  if (left.is<ast::Bytes>() && right.is<ast::Bytes>())
    return left.as<ast::Bytes>()->value == right.as<ast::Bytes>()->value;
  if (left.is<ast::None>()) return right.is<ast::None>();
  const auto number = number_in(left);
  return number && number == number_in(right);
}

class PatternParser {
 public:
  explicit PatternParser(TokenStream& tokens) : tokens_(tokens), expressions_(tokens) {}

  /// One pattern, or a sequence without brackets.
  Pattern open_sequence() {
    const Span start = tokens_.here();
    Pattern first = star_or_pattern();
    if (tokens_.at(",")) return sequence(start, std::move(first));
    if (first.kind == Pattern::Kind::kStar) {
      throw SyntaxError(first.span, "a starred pattern must be in a sequence");
    }
    return first;
  }

 private:
  Pattern sequence(Span start, Pattern first) {
    Pattern node{start, Pattern::Kind::kSequence};
    bool has_star = first.kind == Pattern::Kind::kStar;
    node.children.push_back(std::move(first));
    while (tokens_.accept(",") && ExpressionParser::can_start(tokens_.peek())) {
      if (tokens_.at("*") && std::exchange(has_star, true)) {
        tokens_.fail("a sequence pattern can have only one starred name");
      }
      node.children.push_back(star_or_pattern());
    }
    return finished(std::move(node));
  }

  Pattern star_or_pattern() {
    if (!tokens_.at("*")) return pattern();
    return finished({tokens_.take().span, Pattern::Kind::kStar, name_or_wildcard()});
  }

  Pattern pattern() {
    const Span start = tokens_.here();
    Pattern inner = alternatives();
    if (!tokens_.accept("as")) return inner;
    Pattern node{start, Pattern::Kind::kAs, capture_name()};
    node.children.push_back(std::move(inner));
    return finished(std::move(node));
  }

  Pattern alternatives() {
    Pattern node{tokens_.here(), Pattern::Kind::kOr};
    node.children.push_back(closed_pattern());
    while (tokens_.accept("|")) {
      if (is_irrefutable(node.children.back())) {
        throw SyntaxError(node.children.back().span,
                          "this pattern matches anything, so those after it are unreachable");
      }
      node.children.push_back(closed_pattern());
    }
    return node.children.size() == 1 ? std::move(node.children.front()) : finished(std::move(node));
  }

  Pattern closed_pattern() {
    const TokenStream::Level level(tokens_);
    if (tokens_.at("(") || tokens_.at("[")) return bracketed();
    if (tokens_.at("{")) return mapping();
    const Span start = tokens_.here();
    if (tokens_.at(TokenKind::kName) && !tokens_.peek(1).is(".") && !tokens_.peek(1).is("(")) {
      return {start, Pattern::Kind::kAs, name_or_wildcard()};
    }
    const bool is_singleton = tokens_.at("None") || tokens_.at("True") || tokens_.at("False");
    const bool is_named = tokens_.at(TokenKind::kName);
    Pattern node{start, is_singleton ? Pattern::Kind::kSingleton : Pattern::Kind::kValue};
    node.values.push_back(value());
    if (is_named && tokens_.accept("(")) class_arguments(node);
    return finished(std::move(node));
  }

  Pattern bracketed() {
    const bool is_round = tokens_.at("(");
    const Span start = tokens_.take().span;
    const Symbol closer = is_round ? Symbol(")") : Symbol("]");
    if (tokens_.accept(closer)) return finished({start, Pattern::Kind::kSequence});
    Pattern node = is_round ? open_sequence() : sequence(start, star_or_pattern());
    tokens_.expect(closer);
    if (node.kind == Pattern::Kind::kSequence) node.span = tokens_.span_from(start);
    return node;
  }

  Pattern mapping() {
    Pattern node{tokens_.take().span, Pattern::Kind::kMapping};
    while (!tokens_.at("}") && node.name.empty()) {
      if (tokens_.accept("**")) {
        node.name = capture_name();
      } else {
        node.values.push_back(value());
        if (node.values.back().is<ast::Name>()) {
          throw SyntaxError(node.values.back().span, "a key must be a literal or a dotted name");
        }
        if (std::any_of(node.values.begin(), node.values.end() - 1, [&](const ast::Expr& earlier) {
              return are_equal_literals(earlier, node.values.back());
            })) {
          throw SyntaxError(node.values.back().span, "the pattern has this key twice");
        }
        tokens_.expect(":");
        node.children.push_back(pattern());
      }
      if (!tokens_.accept(",")) break;
    }
    tokens_.expect("}");
    return finished(std::move(node));
  }

  void class_arguments(Pattern& node) {
    node.kind = Pattern::Kind::kClass;
    std::set<std::string> seen;
    while (!tokens_.at(")")) {
      if (tokens_.peek(1).is("=")) {
        const Span place = tokens_.here();
        const std::string& name = node.keywords.emplace_back(tokens_.expect_name());
        if (!seen.insert(name).second) {
          throw SyntaxError(place, fmt::format("attribute '{}' is repeated", name));
        }
        tokens_.take();
      } else if (!node.keywords.empty()) {
        tokens_.fail("a positional pattern follows a keyword pattern");
      }
      node.children.push_back(pattern());
      if (!tokens_.accept(",")) break;
    }
    tokens_.expect(")");
  }

  ast::Expr value() {
    if (tokens_.at(TokenKind::kName)) return dotted_name();
    if (tokens_.at("-") || tokens_.at(TokenKind::kNumber)) return number();
    if (!tokens_.at(TokenKind::kString) && !tokens_.at("None") && !tokens_.at("True") &&
        !tokens_.at("False")) {
      tokens_.fail_expecting("a pattern");
    }
    return expressions_.atom();
  }

  ast::Expr dotted_name() {
    TokenStream::Level level(tokens_);
    ast::Expr name = expressions_.atom();
    for (const Span start = name.span; tokens_.accept("."); level.sink()) {
      ast::Attribute node{std::move(name), tokens_.expect_name()};
      name = {tokens_.span_from(start), std::move(node)};
    }
    return name;
  }

  /// A signed number, or a complex one such as `-1 + 2j`.
  ast::Expr number() {
    const Span start = tokens_.here();
    const bool is_negative = tokens_.accept("-");
    ast::Expr real = unsigned_number();
    const bool is_real = !real.is<ast::Imaginary>();
    if (is_negative) {
      real = {tokens_.span_from(start), ast::Unary{ast::UnaryOp::kNegate, std::move(real)}};
    }
    if (!tokens_.at("+") && !tokens_.at("-")) return real;
    const auto op = tokens_.take().is("+") ? BinaryOp::kAdd : BinaryOp::kSubtract;
    ast::Expr imaginary = unsigned_number();
    const Span span = tokens_.span_from(start);
    if (!is_real || !imaginary.is<ast::Imaginary>()) {
      throw SyntaxError(span, "a sum in a pattern must be of a real and an imaginary number");
    }
    return {span, ast::Binary{op, std::move(real), std::move(imaginary)}};
  }

  ast::Expr unsigned_number() {
    if (!tokens_.at(TokenKind::kNumber)) tokens_.fail_expecting("a number");
    return expressions_.atom();
  }

  std::string capture_name() {
    if (tokens_.peek().is_name("_")) tokens_.fail("cannot use '_' as a target");
    return tokens_.expect_name();
  }

  std::string name_or_wildcard() {
    std::string name = tokens_.expect_name();
    return name == "_" ? "" : name;
  }

  [[nodiscard]] Pattern finished(Pattern node) const {
    node.span = tokens_.span_from(node.span);
    return node;
  }

  TokenStream& tokens_;
  ExpressionParser expressions_;
};

}  // namespace

ast::Pattern parse_case_pattern(TokenStream& tokens) {
  Pattern pattern = PatternParser(tokens).open_sequence();
  captured_names(pattern);
  return pattern;
}

bool is_irrefutable(const ast::Pattern& pattern) {
  if (pattern.kind != Pattern::Kind::kAs && pattern.kind != Pattern::Kind::kOr) return false;
  return pattern.children.empty() ||
         std::any_of(pattern.children.begin(), pattern.children.end(), is_irrefutable);
}

}  // namespace everypath::syntax
