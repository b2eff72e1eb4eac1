#pragma once

#include <optional>
#include <vector>

#include "lower/builder.h"
#include "lower/unit.h"
#include "support/operators.h"
#include "syntax/ast.h"

/// A `target` that is a variable is written last of all, and only if nothing was raised.
namespace everypath::lowering {

// expressions.cpp

/// The value, as a constant, a variable, `hint` or a new temporary.
Operand evaluate(Unit& unit, const ast::Expr& expr, Register hint = kAbsent);
Operand evaluate_into(Unit& unit, const ast::Expr& expr, Register target);
/// Absent if the box is empty.
Operand evaluate_optional(Unit& unit, const ast::Box<ast::Expr>& expr);
std::vector<Operand> evaluate_each(Unit& unit, const std::vector<ast::Expr>& exprs);
/// The value of a literal, perhaps negated.
std::optional<ir::Constant> constant_of(const ast::Expr& expr);

// conditions.cpp

/// Jumps to `label` if the truth of `condition` is `when`, and else falls through.
void branch(Unit& unit, const ast::Expr& condition, bool when, Label label);
/// `bool(condition)`
Operand evaluate_truth(Unit& unit, const ast::Expr& condition);
Operand truth_of(Builder& builder, Operand value);
void lower_logical(Unit& unit, const ast::Logical& logical, Register target);
void lower_comparison(Unit& unit, const ast::Compare& comparison, Register target);

// displays.cpp

/// `items` may be starred, here and below.
void lower_tuple(Unit& unit, const std::vector<ast::Expr>& items, Register target);
void lower_list(Unit& unit, const std::vector<ast::Expr>& items, Register target);
void lower_set(Unit& unit, const std::vector<ast::Expr>& items, Register target);
void lower_dict(Unit& unit, const ast::Dict& dict, Register target);
void lower_f_string(Unit& unit, const ast::JoinedStr& joined, Register target);
bool has_starred(const std::vector<ast::Expr>& items);

// calls.cpp

void lower_call(Unit& unit, const ast::Call& call, Register target);
/// A new dict of keyword arguments.
Operand evaluate_keywords(Unit& unit, const std::vector<ast::Keyword>& keywords);

// delegation.cpp

void lower_yield_from(Unit& unit, const ast::YieldFrom& delegation, Register target);
/// `await awaitable`
Operand await(Unit& unit, Operand awaitable, Register target);

// comprehensions.cpp

void lower_comprehension(Unit& unit, const ast::Comprehension& comprehension, Register target);
/// Lowers `call` if it is `all`, `any` or `sum` of a generator expression. Returns whether it did.
bool lower_quantifier(Unit& unit, const ast::Call& call, Register target);

// targets.cpp

void assign(Unit& unit, const ast::Expr& target, Operand value);
/// `target = value`
void lower_assignment(Unit& unit, const ast::Expr& target, const ast::Expr& value);
void lower_augmented_assignment(Unit& unit, const ast::AugAssign& assignment);
void lower_deletion(Unit& unit, const ast::Expr& target);

}  // namespace everypath::lowering
