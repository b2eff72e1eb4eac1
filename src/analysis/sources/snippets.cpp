#include "analysis/sources/snippets.h"

#include <optional>
#include <string>
#include <utility>

#include "lower/lower.h"
#include "syntax/source.h"

namespace everypath {

const ir::Compilation& Snippets::compile(const ir::Snippet& snippet, PythonVersion python) {
  if (const auto known = entries_.find(snippet); known != entries_.end())
    return known->second.compilation;

  Entry entry;
  std::optional<syntax::Source> source;
  try {
    source = snippet.is_decoded ? syntax::Source::of_text(snippet.text, python)
                                : syntax::Source("<string>", snippet.text, python);
    if (snippet.wants_tree) {
      entry.compilation.tree = export_tree(*source, snippet.mode);
    } else {
      entry.module = lower_snippet(*source, snippet);
    }
    entry.compilation.module = entry.module.get();
  } catch (const syntax::SyntaxError& error) {
    entry.compilation = {.error = error.message(),
                         .span = error.span(),
                         .line = std::string(source ? source->line(error.span().line) : "")};
  }
  return entries_.emplace(snippet, std::move(entry)).first->second.compilation;
}

}  // namespace everypath
