#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "support/span.h"

namespace everypath::syntax {

/// An operator, delimiter or hard keyword. A literal such as `"+="` converts to one at compile
/// time, so the parser reads like the grammar and still compares single bytes.
class Symbol {
 public:
  constexpr Symbol() = default;
  consteval Symbol(const char* spelling)  // NOLINT(google-explicit-constructor)
      : index_(find(spelling).value().index_) {}

  static constexpr std::optional<Symbol> find(std::string_view spelling) {
    const auto initial = [](std::string_view text) { return text.empty() ? '\0' : text.front(); };
    for (const auto* found = std::ranges::lower_bound(kSpellings, initial(spelling), {}, initial);
         found != kSpellings.end() && initial(*found) == initial(spelling); ++found) {
      if (*found != spelling) continue;
      Symbol symbol;
      symbol.index_ = static_cast<std::uint8_t>(found - kSpellings.begin());
      return symbol;
    }
    return std::nullopt;
  }

  [[nodiscard]] constexpr std::string_view spelling() const { return kSpellings[index_]; }
  friend constexpr bool operator==(Symbol, Symbol) = default;

 private:
  // clang-format off
  static constexpr auto kSpellings = std::to_array<std::string_view>({
      "", "!", "!=", "%", "%=", "&", "&=", "(", ")", "*", "**", "**=", "*=", "+", "+=", ",", "-",
      "-=", "->", ".", "...", "/", "//", "//=", "/=", ":", ":=", ";", "<", "<<", "<<=", "<=", "=",
      "==", ">", ">=", ">>", ">>=", "@", "@=", "False", "None", "True", "[", "]", "^", "^=", "and",
      "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif", "else",
      "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda",
      "nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield", "{",
      "|", "|=", "}", "~"});
  // clang-format on
  static_assert(std::is_sorted(kSpellings.begin(), kSpellings.end()));

  std::uint8_t index_ = 0;
};

enum class TokenKind : std::uint8_t {
  kSymbol,
  kName,
  kNumber,
  kString,        // with its prefix and quotes
  kFStringStart,  // the prefix and the opening quotes
  kFStringText,   // undecoded; of a doubled brace, only the first
  kFStringEnd,
  kSkippedBody,  // its text is the whole `def`, from the start of its line
  kNewline,
  kIndent,
  kDedent,
  kEnd,
  kError,  // where the lexer gave up
};

struct Token {
  TokenKind kind = TokenKind::kEnd;
  Symbol symbol;             // matches no literal unless `kind` is `kSymbol`
  bool yields = false;       // of a kSkippedBody,
  bool names_class = false;  // as is this
  Span span;
  std::string_view text;

  [[nodiscard]] bool is(Symbol other) const { return symbol == other; }
  [[nodiscard]] bool is_name(std::string_view name) const {
    return kind == TokenKind::kName && text == name;
  }
  [[nodiscard]] bool is_keyword() const { return kind == TokenKind::kSymbol && is_word(); }
  [[nodiscard]] bool opens_bracket() const { return is("(") || is("[") || is("{"); }
  [[nodiscard]] bool closes_bracket() const { return is(")") || is("]") || is("}"); }

 private:
  [[nodiscard]] bool is_word() const { return text.back() >= 'a' && text.back() <= 'z'; }
};

/// From the beginning of `first` to the end of `last`.
constexpr Span join(Span first, Span last) {
  return {first.line, first.column, last.end_line, last.end_column};
}

}  // namespace everypath::syntax
