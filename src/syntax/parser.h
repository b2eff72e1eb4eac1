#pragma once

#include <string_view>
#include <vector>

#include "support/span.h"
#include "syntax/ast.h"
#include "syntax/simpl_ast.h"
#include "syntax/source.h"

/// Each of these throws `SyntaxError` at the first fault.
namespace everypath::syntax {

/// Parses Python or minipy. Also rejects what CPython's compiler rejects without resolving
/// scopes: a misplaced `break`, `return`, `yield`, `await` or `*x`, a bad target, and so on.
///
/// With `faults`, a malformed directive in a comment is listed there and left out.
ast::Module parse_module(const Source& source, std::vector<SyntaxError>* faults = nullptr);

/// Parses what `eval` takes. The module has that expression as its only statement.
ast::Module parse_expression_module(const Source& source);

/// Parses one expression, or several as a tuple, from UTF-8 that may run over lines. Spans count
/// from the beginning of `start`.
ast::Expr parse_expression(std::string_view text, Span start = {1, 1, 1, 1});

ast::simpl::Program parse_simpl(const Source& source);

}  // namespace everypath::syntax
