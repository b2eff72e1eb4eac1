#include "syntax/tokens/lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>

#include "support/python_rules.h"
#include "syntax/tokens/characters.h"
#include "syntax/tokens/scanner.h"
#include "syntax/tokens/skimmer.h"

namespace everypath::syntax {
namespace {

/// Measured twice, so that indentation whose meaning hangs on the width of a tab is noticed.
struct Indentation {
  std::uint32_t wide = 0;    // a tab goes to the next multiple of 8
  std::uint32_t narrow = 0;  // a tab counts as 1
};

struct Quoting {
  std::string_view quotes;
  bool is_raw = false;
  Span opening;
};

bool is_quote(char c) { return c == '"' || c == '\''; }

class Lexer {
 public:
  Lexer(std::string_view text, Layout layout, Span start, PythonVersion python)
      : scanner_(text, start), layout_(layout) {
    list_.python = python;
    list_.tokens.reserve(text.size() / (layout == Layout::kOutline ? 24 : 4) + 2);
  }

  TokenList run() && {
    try {
      while (!scanner_.at_end()) logical_line();
      for (; indents_.size() > 1; indents_.pop_back()) emit_marker(TokenKind::kDedent);
      emit_marker(TokenKind::kEnd);
    } catch (const SyntaxError& error) {
      list_.error = error;
      list_.tokens.push_back({.kind = TokenKind::kError, .span = error.span()});
    }
    return std::move(list_);
  }

 private:
  void logical_line() {
    const Scanner line = scanner_;
    const Indentation indentation = measure_indentation();
    if (scanner_.peek() == '#') comment();
    if (!at_line_end()) {
      if (layout_ != Layout::kFree) change_indentation(indentation);
      const std::size_t first = list_.tokens.size();
      for (skip_space(); !at_line_end(); skip_space()) token();
      check_brackets_are_closed();
      if (layout_ != Layout::kFree) emit_marker(TokenKind::kNewline);
      scanner_.advance();
      if (layout_ == Layout::kOutline)
        skip_body(line, indentation, std::span(list_.tokens).subspan(first));
      return;
    }
    scanner_.advance();
  }

  /// Passes over the body that the line with these tokens opens, if nothing outside depends on it.
  void skip_body(const Scanner& line, Indentation indentation, std::span<const Token> header) {
    if (indentation.wide <= closure_indent_) closure_indent_ = kNoClosure;
    if (header.front().is("async")) header = header.subspan(1);
    if (closure_indent_ != kNoClosure || header.size() < 4) return;
    const bool is_function = header[0].is("def");
    const bool is_generic = (is_function || header[0].is("class")) && header[2].is("[");
    if (!is_generic && !(is_function && header[header.size() - 2].is(":"))) return;
    const Skimmed body = skim_body(scanner_.rest(), indentation.wide);
    if (is_generic || body.must_be_parsed) {
      closure_indent_ = indentation.wide;
      return;
    }
    const Span start = scanner_.here();
    scanner_.skip_lines(body.length, body.lines);
    list_.tokens.push_back({.kind = TokenKind::kSkippedBody,
                            .yields = body.yields,
                            .names_class = body.names_class,
                            .span = {start.line, 1, start.line + std::max(body.lines, 1U) - 1, 1},
                            .text = scanner_.text_from(line)});
  }

  [[nodiscard]] bool at_line_end() const { return scanner_.at_end() || scanner_.peek() == '\n'; }

  Indentation measure_indentation() {
    Indentation width;
    for (char c = 0; is_blank(c = scanner_.peek()); scanner_.advance()) {
      if (c == '\f') {
        width = {};
      } else {
        width = {c == '\t' ? (width.wide / 8 + 1) * 8 : width.wide + 1, width.narrow + 1};
      }
    }
    return width;
  }

  void change_indentation(Indentation width) {
    constexpr const char* kMixed = "inconsistent use of tabs and spaces in indentation";
    if (width.wide > indents_.back().wide) {
      if (width.narrow <= indents_.back().narrow) fail(kMixed);
      if (indents_.size() > kMaxIndents) {
        fail(fmt::format("too many levels of indentation: the limit is {}", kMaxIndents + 1));
      }
      indents_.push_back(width);
      return emit_marker(TokenKind::kIndent);
    }
    std::size_t closed = 0;
    for (; width.wide < indents_.back().wide; indents_.pop_back()) ++closed;
    if (width.wide != indents_.back().wide) {
      fail("unindent does not match any outer indentation level");
    }
    if (width.narrow != indents_.back().narrow) fail(kMixed);
    if (closed > 0) leave_comments_in_closed_block();
    for (; closed > 0; --closed) emit_marker(TokenKind::kDedent);
  }

  void leave_comments_in_closed_block() {
    while (placed_comments_ < list_.comments.size() &&
           list_.comments[placed_comments_].span.column > scanner_.here().column) {
      ++placed_comments_;
    }
  }

  void skip_space() {
    while (true) {
      const char c = scanner_.peek();
      if (is_blank(c) || (c == '\n' && !brackets_.empty())) {
        scanner_.advance();
      } else if (c == '#') {
        comment();
      } else if (c == '\\') {
        if (scanner_.rest().size() <= 2) fail("the text ends after a line continuation");
        if (scanner_.peek(1) != '\n') fail("unexpected character after a line continuation");
        scanner_.advance(2);
      } else {
        return;
      }
    }
  }

  void comment() {
    const Scanner start = scanner_;
    scanner_.skip_to_line_end();
    const Span span = scanner_.span_from(start);
    const bool is_alone = list_.tokens.empty() || list_.tokens.back().span.end_line < span.line;
    list_.comments.push_back({span, scanner_.text_from(start), is_alone});
  }

  void token() {
    for (; placed_comments_ < list_.comments.size(); ++placed_comments_) {
      list_.comments[placed_comments_].code_line = scanner_.here().line;
    }
    const Scanner start = scanner_;
    const char c = scanner_.peek();
    if (is_digit(c) || (c == '.' && is_digit(scanner_.peek(1)))) {
      scan_number(scanner_);
      emit(TokenKind::kNumber, start);
    } else if (is_name_byte(c)) {
      word();
    } else if (is_quote(c)) {
      string(start, "");
    } else {
      punctuation(3);
    }
  }

  void word() {
    constexpr std::array<std::string_view, 11> kPrefixes = {"b",  "br", "f", "fr", "r", "rb",
                                                            "rf", "rt", "t", "tr", "u"};
    const Scanner start = scanner_;
    scan_name(scanner_);
    const std::string_view text = scanner_.text_from(start);
    if (is_quote(scanner_.peek())) {
      std::string prefix(text);
      std::transform(prefix.begin(), prefix.end(), prefix.begin(), to_lower);
      if (std::binary_search(kPrefixes.begin(), kPrefixes.end(), prefix)) {
        return string(start, prefix);
      }
    }
    const std::optional<Symbol> keyword = Symbol::find(text);
    emit(keyword ? TokenKind::kSymbol : TokenKind::kName, start, keyword.value_or(Symbol()));
  }

  /// The longest operator of at most `length` characters.
  void punctuation(std::size_t length) {
    const Scanner start = scanner_;
    if (std::string_view("=*/<>.").find(scanner_.peek(1)) == std::string_view::npos) length = 1;
    for (; length > 0; --length) {
      if (const std::optional<Symbol> symbol = Symbol::find(scanner_.rest().substr(0, length))) {
        scanner_.advance(symbol->spelling().size());
        const Token token{.kind = TokenKind::kSymbol,
                          .symbol = *symbol,
                          .span = scanner_.span_from(start),
                          .text = scanner_.text_from(start)};
        match_bracket(token);
        return list_.tokens.push_back(token);
      }
    }
    fail(invalid_character_message(scanner_.peek()));
  }

  void match_bracket(const Token& token) {
    if (token.opens_bracket()) {
      if (brackets_.size() == kMaxBrackets) {
        throw SyntaxError(token.span,
                          fmt::format("too many nested brackets: the limit is {}", kMaxBrackets));
      }
      brackets_.push_back(token);
    } else if (token.closes_bracket()) {
      if (brackets_.empty())
        throw SyntaxError(token.span, fmt::format("unmatched '{}'", token.text));
      const Token& open = brackets_.back();
      if (open.is("(") != token.is(")") || open.is("[") != token.is("]")) {
        throw SyntaxError(token.span, fmt::format("closing '{}' does not match opening '{}'",
                                                  token.text, open.text));
      }
      brackets_.pop_back();
    }
  }

  void check_brackets_are_closed() {
    if (brackets_.empty()) return;
    list_.has_unclosed_bracket = true;
    const Token& open = brackets_.back();
    throw SyntaxError(open.span, fmt::format("'{}' was never closed", open.text));
  }

  void string(const Scanner& start, std::string_view prefix) {
    const char quote = scanner_.peek();
    const bool is_triple = scanner_.peek(1) == quote && scanner_.peek(2) == quote;
    const std::string_view quotes = scanner_.rest().substr(0, is_triple ? 3 : 1);
    scanner_.advance(quotes.size());
    const Quoting quoting{quotes, prefix.find('r') != std::string_view::npos,
                          scanner_.span_from(start)};
    if (prefix.find_first_of("ft") != std::string_view::npos) return f_string(start, quoting);

    while (!at_closing_quotes(quoting)) scanner_.advance(scanner_.peek() == '\\' ? 2 : 1);
    scanner_.advance(quotes.size());
    emit(TokenKind::kString, start);
  }

  /// Throws where the string can no longer be closed.
  [[nodiscard]] bool at_closing_quotes(const Quoting& quoting) const {
    const bool is_triple = quoting.quotes.size() == 3;
    if (is_triple ? scanner_.at_end() : at_line_end()) {
      throw SyntaxError(quoting.opening, is_triple ? "unterminated triple-quoted string literal"
                                                   : "unterminated string literal");
    }
    return is_quote(scanner_.peek()) && scanner_.rest().starts_with(quoting.quotes);
  }

  void f_string(const Scanner& start, const Quoting& quoting) {
    emit(TokenKind::kFStringStart, start);
    for (f_string_text(quoting); !at_closing_quotes(quoting); f_string_text(quoting)) {
      if (scanner_.peek(1) == scanner_.peek()) {
        emit_next(TokenKind::kFStringText, 1);
        scanner_.advance();
      } else if (scanner_.peek() == '{') {
        replacement_field(quoting);
      } else {
        fail("a single '}' is not allowed in an f-string");
      }
    }
    emit_next(TokenKind::kFStringEnd, quoting.quotes.size());
  }

  /// Up to a brace or the closing quotes.
  void f_string_text(const Quoting& quoting) {
    const Scanner start = scanner_;
    const auto is_brace = [](char c) { return c == '{' || c == '}'; };
    while (!at_closing_quotes(quoting) && !is_brace(scanner_.peek())) {
      if (scanner_.peek() != '\\' || is_brace(scanner_.peek(1))) {
        scanner_.advance();
      } else if (!quoting.is_raw && scanner_.rest().starts_with("\\N{")) {
        while (!at_closing_quotes(quoting) && scanner_.peek() != '}') scanner_.advance();
        if (scanner_.peek() == '}') scanner_.advance();
      } else {
        scanner_.advance(2);
      }
    }
    if (!scanner_.text_from(start).empty()) emit(TokenKind::kFStringText, start);
  }

  void replacement_field(const Quoting& quoting) {
    const Scanner start = scanner_;
    punctuation(1);
    const std::size_t depth = brackets_.size();
    const std::size_t comments = list_.comments.size();
    while (brackets_.size() >= depth) {
      skip_space();
      if (scanner_.at_end()) check_brackets_are_closed();
      const char next = brackets_.size() == depth ? scanner_.peek() : '\0';
      if (next == ':' || next == '}') check_field(start, quoting, list_.comments.size() > comments);
      if (next == ':') {
        format_specification(quoting);
      } else {
        token();
      }
    }
  }

  /// An f-string used to be read as a plain string first.
  void check_field(const Scanner& start, const Quoting& quoting, bool has_comment) const {
    const std::string_view text = scanner_.text_from(start);
    const auto refuse_if = [&](bool holds, std::string_view what) {
      if (holds)
        require_grammar(list_.python, rules::kNestedQuotesInFStrings, scanner_.span_from(start),
                        what);
    };
    const auto has = [&](std::string_view part) {
      return text.find(part) != std::string_view::npos;
    };
    refuse_if(has(quoting.quotes), "an f-string's own quotes in one of its fields");
    refuse_if(has("\\"), "a backslash in a field of an f-string");
    refuse_if(has_comment, "a comment in a field of an f-string");
    refuse_if(quoting.quotes.size() == 1 && has("\n"), "a line break in a field of an f-string");
  }

  /// From the colon to the brace that closes the field.
  void format_specification(const Quoting& quoting) {
    punctuation(1);
    for (f_string_text(quoting); scanner_.peek() == '{'; f_string_text(quoting)) {
      replacement_field(quoting);
    }
    if (scanner_.peek() != '}') fail("expected '}' in the f-string");
    punctuation(1);
  }

  void emit(TokenKind kind, const Scanner& start, Symbol symbol = {}) {
    list_.tokens.push_back({.kind = kind,
                            .symbol = symbol,
                            .span = scanner_.span_from(start),
                            .text = scanner_.text_from(start)});
  }
  void emit_next(TokenKind kind, std::size_t length) {
    const Scanner start = scanner_;
    scanner_.advance(length);
    emit(kind, start);
  }
  void emit_marker(TokenKind kind) { emit(kind, scanner_); }

  [[noreturn]] void fail(const std::string& message) const {
    throw SyntaxError(scanner_.here(), message);
  }

  static constexpr std::uint32_t kNoClosure = UINT32_MAX;

  Scanner scanner_;
  std::uint32_t closure_indent_ = kNoClosure;  // of the definition whose variables may be captured
  Layout layout_;
  TokenList list_;
  std::vector<Indentation> indents_ = {Indentation{}};
  std::vector<Token> brackets_;
  std::size_t placed_comments_ = 0;  // those whose `code_line` is settled
};

}  // namespace

TokenList tokenize(std::string_view text, Layout layout, Span start, PythonVersion python) {
  return Lexer(text, layout, start, python).run();
}

void require_grammar(PythonVersion python, PythonRule rule, Span span, std::string_view construct) {
  if (python.has(rule)) return;
  throw SyntaxError(span, fmt::format("Python 3.{} is needed for {}, and the interpreter is {}.{}",
                                      rule.since, construct, python.major, python.minor));
}

}  // namespace everypath::syntax
