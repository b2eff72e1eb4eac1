#pragma once

#include "syntax/ast.h"
#include "transform/pass.h"

/// One round of a loop with no loop scope around it, so with neither `break` nor `continue`.
namespace everypath::transform {

/// Why the jumps of a loop's body cannot be written with `if` alone.
Obstacle find_obstacle_to_cut(const ast::Block& body);

/// `body`, where each way to the next round ends in `assert invariant` and `assume False`, and each
/// `break` runs off its end.
ast::Block cut_round(ast::Block body, const ast::Expr& invariant);

}  // namespace everypath::transform
