#pragma once

#include "ir/code.h"
#include "syntax/source.h"

namespace everypath::lowering {

/// Fills `module`, whose path, language and authorship are set, from Python or minipy.
void lower_top_level(const syntax::Source& source, ir::Module& module);

}  // namespace everypath::lowering
