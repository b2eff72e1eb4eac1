#pragma once

#include <vector>

#include "ir/code.h"
#include "lower/scopes.h"
#include "syntax/ast.h"

namespace everypath::lowering {

/// Those of `unbound` that minipy's top-level code reads, in the order of the source. Each has the
/// type that its uses point to, and is an `int` if none does.
std::vector<ir::Input> free_inputs(const ast::Block& body, const NameSet& unbound);

}  // namespace everypath::lowering
