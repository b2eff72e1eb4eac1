#pragma once

#include <vector>

#include "syntax/ast.h"
#include "syntax/lexer.h"

/// The comments that mean something.
namespace everypath::syntax {

/// Gives each `# invariant:` to its loop. Throws `SyntaxError` at one that is malformed or has
/// none.
void attach_invariants(const std::vector<Comment>& comments, ast::Module& module);

/// Records each `# everypath: ignore[...]`. Throws `SyntaxError` at one that is malformed.
void attach_ignores(const std::vector<Comment>& comments, ast::Module& module);

}  // namespace everypath::syntax
