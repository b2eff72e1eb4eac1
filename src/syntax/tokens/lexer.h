#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "support/python_version.h"
#include "support/span.h"
#include "syntax/source.h"
#include "syntax/tokens/token.h"

namespace everypath::syntax {

/// CPython's limits.
inline constexpr std::size_t kMaxBrackets = 200;
inline constexpr std::size_t kMaxIndents = 99;

struct Comment {
  Span span;
  std::string_view text;  // from its `#`
  bool is_alone = false;  // on its line
  /// The line of the code below it, or 0 if there is none or the comment ends a block.
  std::uint32_t code_line = 0;
};

/// Points into the text that it was made from.
struct TokenList {
  PythonVersion python;       // whose grammar applies
  std::vector<Token> tokens;  // the last is `kEnd` or `kError`
  std::vector<Comment> comments;
  /// Kept for the parser, so that a fault of grammar before it is reported first.
  std::optional<SyntaxError> error;
  bool has_unclosed_bracket = false;  // that is what `error` says
};

enum class Layout : std::uint8_t {
  kStatements,  // line ends and indentation are tokens
  kOutline,     // the same, but the body of an outermost function may be a single token
  kFree,        // they are only space
};

/// Splits valid UTF-8 into Python's tokens, with f-strings as in PEP 701.
TokenList tokenize(std::string_view text, Layout layout, Span start = {1, 1, 1, 1},
                   PythonVersion python = kNewestPython);

/// Throws `SyntaxError` if `construct` came with a later Python than `python`.
void require_grammar(PythonVersion python, PythonRule rule, Span span, std::string_view construct);

}  // namespace everypath::syntax
