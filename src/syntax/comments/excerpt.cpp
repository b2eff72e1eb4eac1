#include "syntax/comments/excerpt.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/utf8.h"
#include "syntax/parsers/expression_parser.h"
#include "syntax/parsers/statement_parser.h"
#include "syntax/parsers/validate.h"
#include "syntax/tokens/characters.h"
#include "syntax/tokens/lexer.h"
#include "syntax/walk.h"

namespace everypath::syntax {
namespace {

/// `implies(a, b)` is `b if a else True`, so that `a` can guard `b`.
bool expand_implication(ast::Expr& expression) {
  auto* call = expression.as<ast::Call>();
  const auto* callee = call ? call->callee->as<ast::Name>() : nullptr;
  if (!callee || callee->id != "implies" || call->arguments.size() != 2 ||
      !call->keywords.empty() || std::ranges::any_of(call->arguments, &ast::Expr::is<ast::Starred>))
    return true;
  const Span span = expression.span;
  expression =
      ast::Expr(span, ast::Conditional{std::move(call->arguments[0]), std::move(call->arguments[1]),
                                       ast::Expr(span, ast::Bool{true})});
  return true;
}

}  // namespace

/// The tokens of an excerpt, with spans in the file.
class Excerpt::Tokens {
 public:
  Tokens(const Excerpt& excerpt, Layout layout)
      : excerpt_(excerpt), text_(excerpt.utf8()), list_(tokenize(text_, layout)) {
    for (std::size_t i = 0; i < excerpt.text_.size(); ++i) {
      if (excerpt.text_[i] == '\n') line_starts_.push_back(i + 1);
    }
    for (Token& token : list_.tokens) token.span = in_file(token.span);
    if (list_.error) list_.error = SyntaxError(in_file(list_.error->span()), list_.error->what());
  }
  Tokens(const Tokens&) = delete;
  Tokens& operator=(const Tokens&) = delete;

  [[nodiscard]] const TokenList& list() const { return list_; }

  /// The text without its comments and line breaks.
  [[nodiscard]] std::string on_one_line() const {
    std::string line(list_.tokens.front().text);
    for (std::size_t i = 1; i + 1 < list_.tokens.size(); ++i) {
      const Token& previous = list_.tokens[i - 1];
      const Token& token = list_.tokens[i];
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the ends of a range
      std::string_view gap(previous.text.data() + previous.text.size(), token.text.data());
      if (gap.find('\n') != std::string_view::npos) {
        gap = previous.opens_bracket() || token.closes_bracket() ? "" : " ";
      }
      line.append(gap).append(token.text);
    }
    return line;
  }

 private:
  [[nodiscard]] Span in_file(Span span) const {
    const std::size_t begin = line_starts_[span.line - 1] + span.column - 1;
    const std::size_t end = line_starts_[span.end_line - 1] + span.end_column - 1;
    const Place first = excerpt_.place_at(begin);
    if (end <= begin) return {first.line, first.column, first.line, first.column};
    const Place last = excerpt_.place_at(end - 1);
    return {first.line, first.column, last.line, last.column + 1};
  }

  const Excerpt& excerpt_;
  std::string text_;
  TokenList list_;
  std::vector<std::size_t> line_starts_ = {0};
};

Excerpt::Excerpt(std::string_view text, Span start) : text_(decode_utf8(text)) {
  for (std::uint32_t i = 0; i < text_.size(); ++i)
    places_.push_back({start.line, start.column + i});
}

Excerpt Excerpt::of_docstring(const ast::Expr& literal) {
  Excerpt excerpt;
  if (const auto* joined = literal.as<ast::JoinedStr>()) {
    for (const ast::Expr& part : joined->parts) excerpt.append(of_docstring(part));
  } else if (const auto* named = literal.as<ast::NamedCharacter>()) {
    excerpt = Excerpt("\\N{" + named->name + "}", literal.span);
  } else if (const auto* string = literal.as<ast::Str>()) {
    excerpt.text_ = string->value;
    Place place{literal.span.line, literal.span.column};
    auto anchor = string->anchors.begin();
    for (std::size_t i = 0; i < string->value.size(); ++i, ++place.column) {
      if (anchor != string->anchors.end() && anchor->offset == i) {
        place = {anchor->line, anchor->column};
        ++anchor;
      }
      excerpt.places_.push_back(place);
    }
  }
  return excerpt;
}

std::string Excerpt::utf8() const { return encode_utf8(text_); }

Span Excerpt::span() const {
  const Place first = place_at(0);
  const Place end = place_at(text_.size());
  return {first.line, first.column, end.line, end.column};
}

Excerpt::Place Excerpt::place_at(std::size_t index) const {
  if (index < places_.size()) return places_[index];
  return places_.empty() ? Place{} : Place{places_.back().line, places_.back().column + 1};
}

Excerpt Excerpt::slice(std::size_t begin, std::size_t end) const {
  end = std::min(end, text_.size());
  begin = std::min(begin, end);
  Excerpt part;
  part.text_ = text_.substr(begin, end - begin);
  part.places_.assign(places_.data() + begin, places_.data() + end);
  return part;
}

Excerpt Excerpt::trimmed() const {
  std::size_t begin = 0;
  std::size_t end = text_.size();
  while (begin < end && looks_blank(text_[begin])) ++begin;
  while (begin < end && looks_blank(text_[end - 1])) --end;
  return slice(begin, end);
}

std::vector<Excerpt> Excerpt::lines() const {
  std::vector<Excerpt> result;
  for (std::size_t begin = 0; begin < text_.size();) {
    const std::size_t end = std::min(text_.find('\n', begin), text_.size());
    result.push_back(slice(begin, end));
    begin = end + 1;
  }
  return result;
}

void Excerpt::append(const Excerpt& other) {
  text_ += other.text_;
  places_.insert(places_.end(), other.places_.begin(), other.places_.end());
}

void Excerpt::append_line(const Excerpt& line) {
  if (!empty()) {
    places_.push_back(place_at(text_.size()));
    text_ += '\n';
  }
  append(line);
}

ast::Clause Excerpt::parse_clause(std::string_view subject) const {
  const Tokens tokens(*this, Layout::kFree);
  try {
    TokenStream stream(tokens.list());
    const Span start = stream.here();
    ast::Expr expression = ExpressionParser(stream).expressions();
    stream.expect(TokenKind::kEnd, "the end of the expression");
    validate(expression);
    ast::rewrite(expression, expand_implication);
    return {stream.span_from(start), tokens.on_one_line(), std::move(expression)};
  } catch (const SyntaxError& error) {
    throw SyntaxError(error.span(), fmt::format("in {}: {}", subject, error.what()));
  }
}

ast::Block Excerpt::parse_statements() const {
  const Tokens tokens(*this, Layout::kStatements);
  ast::Block block = StatementParser(tokens.list(), Dialect::kPython).file();
  validate(block, Dialect::kPython);
  return block;
}

LineShape::LineShape(std::u32string_view line) {
  char32_t quote = 0;
  for (std::size_t i = 0; i < line.size() && (quote || line[i] != '#'); ++i) {
    const char32_t c = line[i];
    if (quote) {
      if (c == '\\' && i + 1 < line.size()) ++i;
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '(' || c == '[' || c == '{') {
      ++opened_brackets;
    } else if (c == ')' || c == ']' || c == '}') {
      --opened_brackets;
    }
    if (!is_blank(c)) code_length = i + 1;
  }
  ends_in_backslash = code_length > 0 && line[code_length - 1] == '\\';
}

}  // namespace everypath::syntax
