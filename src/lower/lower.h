#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/code.h"
#include "ir/snippet.h"
#include "support/span.h"
#include "syntax/source.h"

/// Each of these throws `syntax::SyntaxError` at the first fault.
namespace everypath {

/// Parses and lowers a file of any of the three languages.
std::unique_ptr<ir::Module> lower_module(const syntax::Source& source, Provenance provenance);

/// Its top level is a `kSnippet`. `source` holds the text of `snippet`.
std::unique_ptr<ir::Module> lower_snippet(const syntax::Source& source, const ir::Snippet& snippet);

/// What `ast.parse` makes of it.
std::vector<ir::TreeItem> export_tree(const syntax::Source& source, ir::Snippet::Mode mode);

/// Lowers an expression on the globals of `module`. Those of `variables` that it mentions become
/// the parameters of its code.
ir::Clause lower_expression(std::string_view text, Span span, const ir::Module& module,
                            std::span<const std::string> variables = {});

}  // namespace everypath
