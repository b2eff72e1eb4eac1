#pragma once

#include "syntax/ast.h"
#include "syntax/tokens/token_stream.h"

namespace everypath::syntax {

/// What follows `case`, up to its guard or colon.
ast::Pattern parse_case_pattern(TokenStream& tokens);

/// Whether `pattern` matches anything at all.
bool is_irrefutable(const ast::Pattern& pattern);

}  // namespace everypath::syntax
