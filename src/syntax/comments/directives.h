#pragma once

#include <vector>

#include "syntax/ast.h"
#include "syntax/source.h"
#include "syntax/tokens/lexer.h"

/// The comments that mean something.
namespace everypath::syntax {

/// Gives each `# invariant:` to its loop, and records each `# everypath: ignore[...]` and
/// `# crosshair: off`. Returns what is wrong with those that it had to leave out.
std::vector<SyntaxError> attach_directives(const std::vector<Comment>& comments,
                                           ast::Module& module);

}  // namespace everypath::syntax
