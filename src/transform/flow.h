#pragma once

#include "syntax/ast.h"
#include "transform/facts.h"

namespace everypath::transform {

/// Follows the control flow of `scope` once, and adds what it finds to `facts`.
void analyse_flow(const Scope& scope, Facts& facts);

/// What `statement` itself may catch of the exceptions raised inside it.
Catching catching_of(const ast::Stmt& statement, const Program& program, const Scope& scope);

/// The call in `for i in range(...)`, or null.
const ast::Call* range_call(const ast::For& loop, const Program& program, const Scope& scope);

/// Whether `condition` is the literal `True`.
bool is_always_true(const ast::Expr& condition);

}  // namespace everypath::transform
