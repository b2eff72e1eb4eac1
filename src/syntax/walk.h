#pragma once

#include <functional>
#include <vector>

#include "syntax/ast.h"

/// The shape of the tree, for passes that care about only a few kinds of node.
namespace everypath::ast {

/// The expressions directly inside `expression`, in the order of evaluation. That includes the
/// insides of lambdas and comprehensions, which are scopes of their own.
std::vector<const Expr*> children(const Expr& expression);
std::vector<Expr*> children(Expr& expression);

/// The expressions that belong to `statement` and not to one of its blocks: targets, annotations,
/// decorators, defaults, handlers' types, patterns' values and loop invariants too.
std::vector<const Expr*> expressions(const Stmt& statement);
std::vector<Expr*> expressions(Stmt& statement);

/// The blocks directly inside `statement`, empty ones and bodies of definitions included.
std::vector<const Block*> blocks(const Stmt& statement);
std::vector<Block*> blocks(Stmt& statement);

/// Whether it is a `def` or a `class`, whose body is a scope of its own.
bool is_definition(const Stmt& statement);
/// The items of a tuple or a list, else null.
const std::vector<Expr>* unpacked_items(const Expr& expression);

/// Visits `root` and all below it, parents first. Where `visit` returns false it goes no deeper.
void walk(const Expr& root, const std::function<bool(const Expr&)>& visit);
void walk(const Block& root, const std::function<bool(const Stmt&)>& visit);
/// The same as `walk`, but `visit` may change a node before its children are found.
void rewrite(Expr& root, const std::function<bool(Expr&)>& visit);
void rewrite(Block& root, const std::function<bool(Stmt&)>& visit);

}  // namespace everypath::ast
