#include "cli/lsp/source_edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "support/python_version.h"
#include "support/utf8.h"
#include "syntax/parser.h"
#include "syntax/walk.h"

namespace everypath::cli::lsp {
namespace {

ast::Module tree_of(const std::string& path, const std::string& bytes) {
  std::vector<syntax::SyntaxError> faults;
  return syntax::parse_module(syntax::Source(path, bytes, kNewestPython), &faults);
}

Edit insertion(std::uint32_t line, std::size_t letters_before, std::string text) {
  const auto column = static_cast<std::uint32_t>(letters_before + 1);
  return {{line, column, line, column}, std::move(text)};
}

}  // namespace

SourceEditor::SourceEditor(const TextDocument& document)
    : document_(document), tree_(tree_of(document.path, document.bytes())) {}

const ast::FunctionDef* SourceEditor::function_at(std::uint32_t def) const {
  const ast::FunctionDef* found = nullptr;
  ast::walk(tree_.body, [&](const ast::Stmt& statement) {
    const auto* function = statement.as<ast::FunctionDef>();
    if (function && function->header.line == def) found = function;
    return found == nullptr;
  });
  return found;
}

std::optional<Edit> SourceEditor::add_clause(std::uint32_t def, const std::string& clause) const {
  const ast::FunctionDef* function = function_at(def);
  const auto has = [&](std::string_view part) { return clause.find(part) != std::string::npos; };
  if (!function || function->body.front().span.line == function->header.end_line || has("\\") ||
      has(R"(""")") || has("'''"))
    return std::nullopt;
  const std::string_view margin = document_.indentation(function->body.front().span.line);
  const std::string_view end = document_.line_end();
  const ast::Expr* docstring = ast::docstring(function->body);
  if (!docstring) {
    return insertion(function->header.end_line + 1, 0,
                     fmt::format(R"({0}"""{1}{0}{2}{1}{0}"""{1})", margin, end, clause));
  }
  const std::uint32_t last = docstring->span.end_line;
  const std::u32string text =
      decode_utf8(document_.line(last)).substr(0, docstring->span.end_column - 1);
  if (!text.ends_with(UR"(""")") && !text.ends_with(U"'''")) return std::nullopt;
  const std::size_t quotes = text.size() - 3;
  if (quotes > document_.indentation(last).size())
    return insertion(last, quotes, fmt::format("{1}{1}{0}{2}{1}{0}", margin, end, clause));
  const std::string_view above =
      document_.line(last - 1).substr(document_.indentation(last - 1).size());
  const bool follows_a_clause = above.starts_with("pre:") || above.starts_with("post");
  return insertion(last, 0,
                   fmt::format("{}{}{}{}", follows_a_clause ? "" : end, margin, clause, end));
}

std::optional<Edit> SourceEditor::annotate(std::uint32_t def, std::string_view parameter,
                                           std::string_view type) const {
  const ast::FunctionDef* function = function_at(def);
  if (!function) return std::nullopt;
  const auto found = std::ranges::find(function->parameters, parameter, &ast::Parameter::name);
  if (found == function->parameters.end() || found->annotation) return std::nullopt;
  const std::u32string text = decode_utf8(document_.line(found->span.line));
  const std::u32string name = decode_utf8(parameter);
  const std::size_t start = text.find(name, found->span.column - 1);
  if (start == std::u32string::npos) return std::nullopt;
  Edit edit = insertion(found->span.line, start + name.size(), fmt::format(": {}", type));
  if (text.substr(start + name.size(), 1) == U"=") {
    ++edit.span.end_column;
    edit.text += " = ";
  }
  return edit;
}

Edit SourceEditor::add_invariant(std::uint32_t loop, std::string_view expression) const {
  return insertion(loop, 0,
                   fmt::format("{}# invariant: {}{}", document_.indentation(loop), expression,
                               document_.line_end()));
}

std::optional<Edit> SourceEditor::ignore(std::uint32_t line, const std::string& failure) const {
  constexpr std::u32string_view kList = U"everypath: ignore[";
  std::u32string text = decode_utf8(document_.line(line));
  const std::size_t list = text.rfind(kList);
  Edit edit = list == std::u32string::npos
                  ? insertion(line, text.size(), "  # everypath: ignore[" + failure + "]")
                  : insertion(line, list + kList.size(), failure + ", ");
  // The line may end inside a string, or in a backslash.
  text.insert(edit.span.column - 1, decode_utf8(edit.text));
  try {
    const ast::Module edited =
        tree_of(document_.path, document_.lines(1, line - 1) + encode_utf8(text) + '\n' +
                                    document_.lines(line + 1, document_.line_count()));
    const auto comment = edited.ignores.find(line);
    if (comment != edited.ignores.end() && std::ranges::count(comment->second, failure) > 0)
      return edit;
  } catch (const syntax::SyntaxError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace everypath::cli::lsp
