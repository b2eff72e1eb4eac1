#pragma once

#include "syntax/ast.h"
#include "syntax/source.h"

/// The rules that the grammar leaves to the compiler. Each throws `SyntaxError` at a breach.
namespace everypath::syntax {

void validate(const ast::Block& module, Dialect dialect);
/// Only those that the parser of CPython knows, which do not ask where a statement stands.
void validate_shapes(const ast::Block& module);
/// An expression that stands outside any function.
void validate(const ast::Expr& expression);

}  // namespace everypath::syntax
