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

/// The same, but most bodies of functions are skipped, and comments are not read.
ast::Module parse_outline(const Source& source);
/// The function, with its body. Its `def` is on that line.
ast::Stmt parse_skipped(const ast::SkippedBody& body, std::uint32_t line, PythonVersion python);

/// Parses Python as `ast.parse` does, which leaves some faults to the compiler. With
/// `is_expression` it takes what `eval` does, and the block has that expression as its only
/// statement.
ast::Block parse_block(const Source& source, bool is_expression);

/// Parses one expression, or several as a tuple, from UTF-8 that may run over lines. Spans count
/// from the beginning of `start`.
ast::Expr parse_expression(std::string_view text, Span start = {1, 1, 1, 1});

ast::simpl::Program parse_simpl(const Source& source);

}  // namespace everypath::syntax
