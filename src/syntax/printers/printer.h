#pragma once

#include <string>
#include <string_view>

#include "syntax/ast.h"

/// Tree to text that parses to the same tree, with no more parentheses than a reader needs.
namespace everypath::syntax {

/// Keeps docstrings and loop invariants. Other comments are not in the tree.
std::string print(const ast::Module& module);
/// One or more lines, each with its end.
std::string print(const ast::Stmt& statement);
/// One line, without an end.
std::string print(const ast::Expr& expression, char quote = '"');

std::string_view spelling(ast::UnaryOp op);
std::string_view spelling(ast::CompareOp op);

}  // namespace everypath::syntax
