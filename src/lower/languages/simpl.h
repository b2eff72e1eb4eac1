#pragma once

#include "ir/code.h"
#include "syntax/simpl_ast.h"
#include "syntax/source.h"

namespace everypath::lowering {

/// Fills `module` from SIMPL. A callee works on a copy of its caller's variables, so every
/// function has all the program's variables as its parameters.
void lower_simpl(const ast::simpl::Program& program, const syntax::Source& source,
                 ir::Module& module);

}  // namespace everypath::lowering
