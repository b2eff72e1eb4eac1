#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "support/span.h"
#include "syntax/tokens/lexer.h"
#include "syntax/tokens/token.h"

namespace everypath::syntax {

/// A parser's place in a list of tokens, and the errors that it raises there.
class TokenStream {
 public:
  explicit TokenStream(const TokenList& list)
      : list_(list), next_(list.tokens.data()), last_(&list.tokens.back()) {}

  /// Past the end, the last token.
  [[nodiscard]] const Token& peek(std::ptrdiff_t ahead = 0) const {
    return ahead < last_ - next_ ? next_[ahead] : *last_;
  }
  [[nodiscard]] bool at(Symbol symbol) const { return next_->symbol == symbol; }
  [[nodiscard]] bool at(TokenKind kind) const { return next_->kind == kind; }
  const Token& take();
  bool accept(Symbol symbol);
  bool accept(TokenKind kind);
  void expect(Symbol symbol);
  void expect(TokenKind kind, std::string_view description);
  /// Returns the name in normal form.
  std::string expect_name();

  /// How far ahead the token after the next one is, where a pair of brackets counts as one.
  [[nodiscard]] std::ptrdiff_t skip(std::ptrdiff_t ahead) const;
  [[nodiscard]] bool is_line_end(std::ptrdiff_t ahead) const {
    return peek(ahead).kind >= TokenKind::kNewline;
  }

  [[nodiscard]] Span here() const { return next_->span; }
  /// From `start` to the last token taken that has any text.
  [[nodiscard]] Span span_from(Span start) const { return join(start, last_taken_); }

  /// Fails here if `construct` came with a later Python than the one whose grammar applies.
  void require(PythonRule rule, std::string_view construct) const {
    require_grammar(list_.python, rule, here(), construct);
  }
  [[noreturn]] void fail(const std::string& message) const;
  [[noreturn]] void fail_expecting(std::string_view description) const;

  /// Counts one level of the tree for as long as it lives, to refuse a tree that is too deep
  /// before it is built.
  class Level {
   public:
    explicit Level(TokenStream& stream);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level();

    /// Says that all that was parsed on this level has become the child of a new node.
    void sink();

   private:
    TokenStream& stream_;
    std::uint32_t deepest_outside_;
  };

 private:
  const TokenList& list_;
  const Token* next_;
  const Token* last_;
  Span last_taken_;
  std::uint32_t depth_ = 0;
  std::uint32_t deepest_ = 0;  // reached on the innermost `Level`
};

/// Throws `SyntaxError` if a node at `depth` is beyond `ast::kMaxTreeDepth`.
void check_depth(std::uint32_t depth, Span span);

}  // namespace everypath::syntax
