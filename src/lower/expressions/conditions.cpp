// Truth tests and short circuits. No operand's truth is tested twice, since `__bool__` may tell.

#include <cstddef>
#include <cstdint>
#include <optional>

#include "lower/expressions/expressions.h"

namespace everypath::lowering {
namespace {

/// Whether the operator's result is a bool whatever its operands are.
bool gives_bool(ast::CompareOp op) { return op >= ast::CompareOp::kIs; }

const ast::Expr* negated_operand(const ast::Expr& expr) {
  const auto* unary = expr.as<ast::Unary>();
  return unary && unary->op == ast::UnaryOp::kNot ? &*unary->operand : nullptr;
}

bool gives_bool(const ast::Expr& expr) {
  const auto* comparison = expr.as<ast::Compare>();
  return expr.is<ast::Bool>() || negated_operand(expr) ||
         (comparison && comparison->ops.size() == 1 && gives_bool(comparison->ops.front()));
}

std::optional<bool> constant_truth(const ast::Expr& expr) {
  if (const auto* truth = expr.as<ast::Bool>()) return truth->value;
  if (const auto* integer = expr.as<ast::Int>()) return integer->digits != "0";
  if (expr.is<ast::None>()) return false;
  return std::nullopt;
}

/// The truth of an operand at which the operator stops.
bool stops_at(const ast::Logical& logical) { return logical.op == ast::LogicalOp::kOr; }

bool is_negative(ast::CompareOp op) {
  return op == ast::CompareOp::kIsNot || op == ast::CompareOp::kNotIn;
}

/// Leaves out the negation of `is not` and `not in`.
Operand compare_positively(Builder& builder, ast::CompareOp op, Operand left, Operand right,
                           Register target) {
  if (op == ast::CompareOp::kIs || op == ast::CompareOp::kIsNot) {
    return builder.emit({.opcode = Opcode::kIs, .target = target, .a = left, .b = right});
  }
  if (op == ast::CompareOp::kIn || op == ast::CompareOp::kNotIn) {
    return builder.emit({.opcode = Opcode::kContains, .target = target, .a = right, .b = left});
  }
  // The two list the rich comparisons in the same order.
  static_assert(static_cast<int>(ast::CompareOp::kGreaterEqual) ==
                static_cast<int>(CompareOp::kGreaterEqual));
  return builder.emit({.opcode = Opcode::kCompare,
                       .variant = static_cast<std::uint8_t>(op),
                       .target = target,
                       .a = left,
                       .b = right});
}

void branch_on_comparison(Unit& unit, const ast::Compare& comparison, bool when, Label label) {
  Builder& builder = unit.builder();
  const Label fails = when ? builder.label() : label;
  Operand left = evaluate(unit, comparison.operands.front());
  for (std::size_t i = 0; i < comparison.ops.size(); ++i) {
    const ast::CompareOp op = comparison.ops[i];
    const Operand right = evaluate(unit, comparison.operands[i + 1]);
    Operand result = compare_positively(builder, op, left, right, builder.temporary());
    if (!gives_bool(op)) result = truth_of(builder, result);
    const bool is_last = i + 1 == comparison.ops.size();
    builder.jump_if((is_last && when) != is_negative(op), result, is_last ? label : fails);
    left = right;
  }
  if (when) builder.place(fails);
}

/// Jumps to `label` if the truth of `logical` is `when`. `test` does the same for one operand.
template <typename Test>
void test_operands(Builder& builder, const ast::Logical& logical, bool when, Label label,
                   const Test& test) {
  const bool stop = stops_at(logical);
  const Label stopped = stop == when ? label : builder.label();
  for (std::size_t i = 0; i + 1 < logical.operands.size(); ++i) {
    test(logical.operands[i], stop, stopped);
  }
  test(logical.operands.back(), when, label);
  if (stop != when) builder.place(stopped);
}

void branch_on_conditional(Unit& unit, const ast::Conditional& choice, bool when, Label label) {
  Builder& builder = unit.builder();
  const Label otherwise = builder.label();
  const Label done = builder.label();
  branch(unit, *choice.condition, false, otherwise);
  branch(unit, *choice.then, when, label);
  builder.jump(done);
  builder.place(otherwise);
  branch(unit, *choice.otherwise, when, label);
  builder.place(done);
}

/// Like `branch`, but where it jumps the value is in `target`.
void branch_keeping(Unit& unit, const ast::Expr& expr, Register target, bool when, Label label) {
  Builder& builder = unit.builder();
  const Builder::Within within(builder, expr.span);
  if (const auto* logical = expr.as<ast::Logical>()) {
    test_operands(builder, *logical, when, label, [&](const ast::Expr& part, bool stop, Label to) {
      branch_keeping(unit, part, target, stop, to);
    });
    return;
  }
  const Operand value = evaluate_into(unit, expr, target);
  builder.jump_if(when, gives_bool(expr) ? value : truth_of(builder, value), label);
}

/// The last operand is not branched on, so that a symbolic one needs no fork.
void logical_truth(Unit& unit, const ast::Logical& logical, Register target) {
  Builder& builder = unit.builder();
  const Label stopped = builder.label();
  const Label done = builder.label();
  for (std::size_t i = 0; i + 1 < logical.operands.size(); ++i) {
    branch(unit, logical.operands[i], stops_at(logical), stopped);
  }
  builder.move(target, evaluate_truth(unit, logical.operands.back()));
  builder.jump(done);
  builder.place(stopped);
  builder.move(target, builder.constant(stops_at(logical)));
  builder.place(done);
}

}  // namespace

Operand truth_of(Builder& builder, Operand value) {
  return builder.emit({.opcode = Opcode::kTruth, .target = builder.temporary(), .a = value});
}

Operand evaluate_truth(Unit& unit, const ast::Expr& condition) {
  if (gives_bool(condition)) return evaluate(unit, condition);
  Builder& builder = unit.builder();
  const Register target = builder.temporary();
  const Builder::Within within(builder, condition.span);
  if (const auto* logical = condition.as<ast::Logical>()) {
    logical_truth(unit, *logical, target);
  } else {
    builder.emit({.opcode = Opcode::kTruth, .target = target, .a = evaluate(unit, condition)});
  }
  return Operand::in(target);
}

void branch(Unit& unit, const ast::Expr& condition, bool when, Label label) {
  Builder& builder = unit.builder();
  const Builder::Within within(builder, condition.span);
  if (const std::optional<bool> truth = constant_truth(condition)) {
    if (*truth == when) builder.jump(label);
  } else if (const ast::Expr* operand = negated_operand(condition)) {
    branch(unit, *operand, !when, label);
  } else if (const auto* logical = condition.as<ast::Logical>()) {
    test_operands(builder, *logical, when, label, [&](const ast::Expr& part, bool stop, Label to) {
      branch(unit, part, stop, to);
    });
  } else if (const auto* comparison = condition.as<ast::Compare>()) {
    branch_on_comparison(unit, *comparison, when, label);
  } else if (const auto* choice = condition.as<ast::Conditional>()) {
    branch_on_conditional(unit, *choice, when, label);
  } else {
    builder.jump_if(when, evaluate_truth(unit, condition), label);
  }
}

void lower_logical(Unit& unit, const ast::Logical& logical, Register target) {
  Builder& builder = unit.builder();
  const Register result = builder.scratch(target);
  const Label done = builder.label();
  for (std::size_t i = 0; i + 1 < logical.operands.size(); ++i) {
    branch_keeping(unit, logical.operands[i], result, stops_at(logical), done);
  }
  evaluate_into(unit, logical.operands.back(), result);
  builder.place(done);
  builder.move(target, Operand::in(result));
}

void lower_comparison(Unit& unit, const ast::Compare& comparison, Register target) {
  Builder& builder = unit.builder();
  const bool is_one_step = comparison.ops.size() == 1 && !is_negative(comparison.ops.front());
  const Register result = is_one_step ? target : builder.scratch(target);
  const Label done = builder.label();
  Operand left = evaluate(unit, comparison.operands.front());
  for (std::size_t i = 0; i < comparison.ops.size(); ++i) {
    const ast::CompareOp op = comparison.ops[i];
    const Operand right = evaluate(unit, comparison.operands[i + 1]);
    const Operand value = compare_positively(builder, op, left, right, result);
    if (is_negative(op)) builder.emit({.opcode = Opcode::kNot, .target = result, .a = value});
    if (i + 1 < comparison.ops.size()) {
      builder.jump_if(false, gives_bool(op) ? value : truth_of(builder, value), done);
    }
    left = right;
  }
  builder.place(done);
  builder.move(target, Operand::in(result));
}

}  // namespace everypath::lowering
