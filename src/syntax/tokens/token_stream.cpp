#include "syntax/tokens/token_stream.h"

#include <fmt/format.h>

#include <algorithm>

#include "syntax/ast.h"
#include "syntax/tokens/characters.h"

namespace everypath::syntax {
namespace {

std::string describe_token(const Token& token) {
  switch (token.kind) {
    case TokenKind::kSymbol:
    case TokenKind::kName:
      return fmt::format("'{}'", token.text);
    case TokenKind::kNumber:
      return "a number";
    case TokenKind::kNewline:
      return "the end of the line";
    case TokenKind::kIndent:
      return "an indented line";
    case TokenKind::kDedent:
      return "the end of the block";
    case TokenKind::kEnd:
    case TokenKind::kError:
      return "the end of the text";
    default:
      return "a string";
  }
}

}  // namespace

const Token& TokenStream::take() {
  const Token& token = *next_;
  if (token.kind < TokenKind::kNewline) last_taken_ = token.span;
  if (next_ != last_) ++next_;
  return token;
}

bool TokenStream::accept(Symbol symbol) {
  if (!at(symbol)) return false;
  take();
  return true;
}

bool TokenStream::accept(TokenKind kind) {
  if (!at(kind)) return false;
  take();
  return true;
}

void TokenStream::expect(Symbol symbol) {
  if (!accept(symbol)) fail_expecting(fmt::format("'{}'", symbol.spelling()));
}

void TokenStream::expect(TokenKind kind, std::string_view description) {
  if (!accept(kind)) fail_expecting(description);
}

std::string TokenStream::expect_name() {
  if (!at(TokenKind::kName)) fail_expecting("a name");
  return normalize_name(take().text);
}

std::ptrdiff_t TokenStream::skip(std::ptrdiff_t ahead) const {
  int open = 0;
  do {
    const Token& token = peek(ahead++);
    if (token.opens_bracket()) ++open;
    if (token.closes_bracket()) --open;
  } while (open > 0 && !is_line_end(ahead));
  return ahead;
}

void TokenStream::fail(const std::string& message) const {
  // A bracket left open on an earlier line is the likely cause of whatever follows it.
  const bool follows_open_bracket =
      list_.has_unclosed_bracket && list_.error->span().line < here().line;
  if (at(TokenKind::kError) || follows_open_bracket) throw SyntaxError(*list_.error);

  // The end of the text is no place to look at: point just after the last token.
  const bool is_past_text = here() == last_->span && last_taken_.line > 0;
  const Span after{last_taken_.end_line, last_taken_.end_column, last_taken_.end_line,
                   last_taken_.end_column};
  throw SyntaxError(is_past_text ? after : here(), message);
}

void TokenStream::fail_expecting(std::string_view description) const {
  fail(fmt::format("expected {}, found {}", description, describe_token(peek())));
}

TokenStream::Level::Level(TokenStream& stream)
    : stream_(stream), deepest_outside_(stream.deepest_) {
  check_depth(stream_.depth_ + 1, stream_.here());
  stream_.deepest_ = ++stream_.depth_;
}

TokenStream::Level::~Level() {
  --stream_.depth_;
  stream_.deepest_ = std::max(stream_.deepest_, deepest_outside_);
}

void TokenStream::Level::sink() { check_depth(++stream_.deepest_, stream_.last_taken_); }

void check_depth(std::uint32_t depth, Span span) {
  if (depth <= ast::kMaxTreeDepth) return;
  throw SyntaxError(
      span, fmt::format("the code is nested too deeply: the limit is {} levels, and each operator "
                        "or 'elif' in a chain is one",
                        ast::kMaxTreeDepth));
}

}  // namespace everypath::syntax
