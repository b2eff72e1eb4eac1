#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "syntax/ast.h"
#include "transform/names.h"

/// Making and measuring the statements that transformations put in.
namespace everypath::transform {

/// Parses `pattern`, and puts `parts` for its names: `code("A + 1", {{"A", index}})`.
ast::Expr code(std::string_view pattern, const Substitution& parts = {});

ast::Stmt assignment(ast::Expr target, ast::Expr value);
/// With no annotation where `annotation` is empty.
ast::Stmt havoc(ast::Expr target, std::string_view annotation = {});
ast::Stmt if_statement(ast::Expr condition, ast::Block body, ast::Block orelse = {});
/// Joins one or more conditions with `and`.
ast::Expr conjunction(std::vector<ast::Expr> conditions);
void append(ast::Block& block, ast::Block more);

/// How the `else` of a loop is run once the loop's guard has become an `if` inside it.
struct LoopExit {
  LoopExit(ast::Block orelse, NameSupply& names);

  ast::Block before_guard;
  ast::Block on_false_guard;  // ends the loop
  ast::Block after_loop;
};

/// Whether it never lets control pass to the next statement.
bool is_abrupt(const ast::Stmt& statement);
/// The same of the last statement of `block`.
bool ends_abruptly(const ast::Block& block);

struct Extent {
  std::size_t statements = 0;
  std::size_t indentation = 0;  // as printed
  std::size_t depth = 0;        // in the tree, where each `elif` counts
};
Extent extent_of(const ast::Block& block);

}  // namespace everypath::transform
