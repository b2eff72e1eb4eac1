#pragma once

#include <vector>

#include "ir/code.h"
#include "syntax/ast.h"

/// What comments and docstrings say about the targets of a module, once it is lowered.
namespace everypath::lowering {

/// Lets each malformed clause cost only the function that it stands in, or the methods of its
/// class, and takes it out of the code. Throws `syntax::SyntaxError` at one in top-level code.
void charge_faults(const ast::Module& tree, const std::vector<ir::Fault>& faults,
                   ir::Module& module);

/// Follows `# crosshair: off` and `# crosshair: on`.
void apply_switches(const ast::Module& tree, ir::Module& module);

}  // namespace everypath::lowering
