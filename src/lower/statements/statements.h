#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "lower/builder.h"
#include "lower/unit.h"
#include "support/function_ref.h"
#include "syntax/ast.h"

namespace everypath::lowering {

// statements.cpp

void lower_statement(Unit& unit, const ast::Stmt& statement);
void lower_block(Unit& unit, std::span<const ast::Stmt> block);

// docstrings.cpp

/// The `__doc__` of what has this body.
std::optional<std::u32string> docstring_of(const Unit& unit, const ast::Block& body);
/// The statements of a module, class or function, without its docstring.
std::span<const ast::Stmt> after_docstring(const ast::Block& body);

// imports.cpp

void lower_import(Unit& unit, const ast::Import& statement);
void lower_import_from(Unit& unit, const ast::ImportFrom& statement);

// control_flow.cpp

void lower_if(Unit& unit, const ast::If& statement);
void lower_while(Unit& unit, const ast::While& statement);
void lower_for(Unit& unit, const ast::For& statement);
/// Returns a new temporary with what kIterate gives, or with an asynchronous iterator.
Register start_iteration(Unit& unit, const ast::Expr& iterable, bool is_async);
/// Opens a loop over `loop.source`. Returns its item.
Operand open_item_loop(Builder& builder, ir::Loop loop, Label head, Label exhausted,
                       bool starts_statement);
/// The same, up to the assignment to `item`. Returns as `open_loop` does.
std::uint32_t open_for_loop(Unit& unit, ir::Loop loop, const ast::Expr& item, Label head,
                            Label exhausted, bool starts_statement);
/// The same for an `async for` over `iterator`.
std::uint32_t open_async_loop(Unit& unit, ir::Loop loop, Register iterator, const ast::Expr& item,
                              Label head, Label exhausted, bool starts_statement);
/// Emits `break`, `continue` or `return value`, with all that the regions around it add.
void leave(Unit& unit, Exit exit, Operand value = {});
/// Lowers `body` as the inside of `region`.
void lower_region(Unit& unit, Region region, FunctionRef<void()> body);

// exceptions.cpp

void lower_try(Unit& unit, const ast::Try& statement);
void lower_with(Unit& unit, const ast::With& statement);

// patterns.cpp

void lower_match(Unit& unit, const ast::Match& statement);

// minipy.cpp

void lower_havoc(Unit& unit, const ast::Havoc& statement);
void lower_method_frame(Unit& unit, const ast::MethodFrame& statement);
void lower_loop_scope(Unit& unit, const ast::LoopScope& statement);

}  // namespace everypath::lowering
