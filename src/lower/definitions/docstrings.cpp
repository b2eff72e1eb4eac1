#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "lower/statements/statements.h"
#include "support/python_rules.h"

namespace everypath::lowering {
namespace {

std::u32string with_tabs_expanded(std::u32string_view text) {
  constexpr std::size_t kTabWidth = 8;
  std::u32string expanded;
  std::size_t column = 0;
  for (const char32_t letter : text) {
    const std::size_t width = letter == '\t' ? kTabWidth - column % kTabWidth : 1;
    expanded.append(width, letter == '\t' ? U' ' : letter);
    column = letter == '\n' || letter == '\r' ? 0 : column + width;
  }
  return expanded;
}

/// Without the spaces that open the first line, and the margin that the other lines share.
std::u32string dedented(std::u32string_view docstring) {
  constexpr std::size_t kNone = std::u32string::npos;
  const std::u32string text = with_tabs_expanded(docstring);
  const auto indent_at = [&](std::size_t start) {
    return std::min(text.find_first_not_of(' ', start), text.size()) - start;
  };
  std::size_t margin = kNone;
  for (std::size_t end = text.find('\n'); end != kNone; end = text.find('\n', end + 1)) {
    const std::size_t indent = indent_at(end + 1);
    const std::size_t first = end + 1 + indent;
    if (first < text.size() && text[first] != '\n') margin = std::min(margin, indent);
  }
  if (margin == kNone) margin = 0;
  std::u32string result;
  for (std::size_t at = indent_at(0); at < text.size();) {
    result += text[at];
    if (text[at++] == '\n') at += std::min(margin, indent_at(at));
  }
  return result;
}

}  // namespace

std::optional<std::u32string> docstring_of(const Unit& unit, const ast::Block& body) {
  const ast::Expr* docstring = ast::docstring(body);
  if (!docstring || !docstring->is<ast::Str>()) return std::nullopt;
  const std::u32string& text = docstring->as<ast::Str>()->value;
  return unit.module().python.has(rules::kDocstringsAreDedented) ? dedented(text) : text;
}

std::span<const ast::Stmt> after_docstring(const ast::Block& body) {
  return std::span(body).subspan(ast::docstring(body) ? 1 : 0);
}

}  // namespace everypath::lowering
