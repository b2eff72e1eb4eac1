#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/lsp/text_document.h"
#include "syntax/ast.h"

namespace everypath::cli::lsp {

/// New text in place of a span, which is mostly empty.
struct Edit {
  Span span;
  std::string text;
};

/// Finds where clauses, annotations and comments go. It gives nothing where the layout of the
/// source leaves no safe place.
class SourceEditor {
 public:
  /// Throws `syntax::SyntaxError`.
  explicit SourceEditor(const TextDocument& document);

  /// Of the function whose `def` is on that line.
  [[nodiscard]] std::optional<Edit> add_clause(std::uint32_t def, const std::string& clause) const;
  [[nodiscard]] std::optional<Edit> annotate(std::uint32_t def, std::string_view parameter,
                                             std::string_view type) const;
  [[nodiscard]] Edit add_invariant(std::uint32_t loop, std::string_view expression) const;
  [[nodiscard]] std::optional<Edit> ignore(std::uint32_t line, const std::string& failure) const;

 private:
  [[nodiscard]] const ast::FunctionDef* function_at(std::uint32_t def) const;

  const TextDocument& document_;
  ast::Module tree_;
};

}  // namespace everypath::cli::lsp
