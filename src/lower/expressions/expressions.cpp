#include "lower/expressions/expressions.h"

#include <cstdint>
#include <utility>
#include <variant>

#include "lower/definitions/definitions.h"

namespace everypath::lowering {
namespace {

/// Lowers an expression that is neither a name nor a constant, leaving its value in `target`.
struct ExpressionLowering {
  Unit& unit;
  Builder& builder;
  Register target;

  void operator()(const ast::Unary& node) const {
    if (node.op == ast::UnaryOp::kNot) {
      builder.emit(
          {.opcode = Opcode::kNot, .target = target, .a = evaluate_truth(unit, *node.operand)});
      return;
    }
    const UnaryOp op = node.op == ast::UnaryOp::kNegate ? UnaryOp::kNegate
                       : node.op == ast::UnaryOp::kPlus ? UnaryOp::kPlus
                                                        : UnaryOp::kInvert;
    builder.emit({.opcode = Opcode::kUnary,
                  .variant = static_cast<std::uint8_t>(op),
                  .target = target,
                  .a = evaluate(unit, *node.operand)});
  }

  void operator()(const ast::Binary& node) const {
    const Operand left = evaluate(unit, *node.left);
    const Operand right = evaluate(unit, *node.right);
    builder.emit({.opcode = Opcode::kBinary,
                  .variant = static_cast<std::uint8_t>(node.op),
                  .target = target,
                  .a = left,
                  .b = right});
  }

  void operator()(const ast::Conditional& node) const {
    const Label otherwise = builder.label();
    const Label done = builder.label();
    branch(unit, *node.condition, false, otherwise);
    evaluate_into(unit, *node.then, target);
    builder.jump(done);
    builder.place(otherwise);
    evaluate_into(unit, *node.otherwise, target);
    builder.place(done);
  }

  void operator()(const ast::Walrus& node) const {
    const Operand value = evaluate(unit, *node.value);
    assign(unit, *node.target, value);
    builder.move(target, value);
  }

  void operator()(const ast::Attribute& node) const {
    builder.emit({.opcode = Opcode::kGetAttribute,
                  .target = target,
                  .a = evaluate(unit, *node.object),
                  .index = builder.name(unit.mangled(node.name))});
  }

  void operator()(const ast::Subscript& node) const {
    const Operand object = evaluate(unit, *node.object);
    const Operand index = evaluate(unit, *node.index);
    builder.emit({.opcode = Opcode::kGetItem, .target = target, .a = object, .b = index});
  }

  void operator()(const ast::Slice& node) const {
    const Operand lower = or_none(node.lower);
    const Operand upper = or_none(node.upper);
    const Operand step = or_none(node.step);
    builder.emit(
        {.opcode = Opcode::kMakeSlice, .target = target, .a = lower, .b = upper, .c = step});
  }

  void operator()(const ast::Yield& node) const {
    builder.emit({.opcode = Opcode::kYield, .target = target, .a = or_none(node.value)});
  }

  void operator()(const ast::YieldFrom& node) const { lower_yield_from(unit, node, target); }
  void operator()(const ast::Await& node) const {
    await(unit, evaluate(unit, *node.value), target);
  }
  void operator()(const ast::Logical& node) const { lower_logical(unit, node, target); }
  void operator()(const ast::Compare& node) const { lower_comparison(unit, node, target); }
  void operator()(const ast::Tuple& node) const { lower_tuple(unit, node.items, target); }
  void operator()(const ast::List& node) const { lower_list(unit, node.items, target); }
  void operator()(const ast::Set& node) const { lower_set(unit, node.items, target); }
  void operator()(const ast::Dict& node) const { lower_dict(unit, node, target); }
  void operator()(const ast::JoinedStr& node) const { lower_f_string(unit, node, target); }
  void operator()(const ast::Call& node) const { lower_call(unit, node, target); }
  void operator()(const ast::Lambda& node) const { lower_lambda(unit, node, target); }
  void operator()(const ast::Comprehension& node) const { lower_comprehension(unit, node, target); }

  void operator()(const ast::Imaginary& node) const {
    builder.runtime(target, "functions.complex.imaginary", {builder.constant(node.value)});
  }
  void operator()(const ast::NamedCharacter& /*node*/) const {
    builder.unsupported("a character named by \\N");
  }
  /// What is left is lowered by its parent, such as a starred item, unless it is out of place.
  void operator()(const auto& /*node*/) const { builder.unsupported("this expression"); }

  [[nodiscard]] Operand or_none(const ast::Box<ast::Expr>& expr) const {
    return expr ? evaluate(unit, *expr) : builder.none();
  }
};

std::optional<ir::Constant> negated_literal(const ast::Expr& expr) {
  if (const auto* number = expr.as<ast::Float>()) return -number->value;
  const auto* integer = expr.as<ast::Int>();
  if (!integer) return std::nullopt;
  return ir::Integer{integer->digits == "0" ? "0" : '-' + integer->digits};
}

}  // namespace

std::optional<ir::Constant> constant_of(const ast::Expr& expr) {
  if (expr.is<ast::None>()) return ir::None{};
  if (expr.is<ast::Ellipsis>()) return ir::Ellipsis{};
  if (const auto* truth = expr.as<ast::Bool>()) return truth->value;
  if (const auto* integer = expr.as<ast::Int>()) return ir::Integer{integer->digits};
  if (const auto* number = expr.as<ast::Float>()) return number->value;
  if (const auto* text = expr.as<ast::Str>()) return text->value;
  if (const auto* bytes = expr.as<ast::Bytes>()) return ir::Bytes{bytes->value};
  const auto* unary = expr.as<ast::Unary>();
  if (unary && unary->op == ast::UnaryOp::kNegate) return negated_literal(*unary->operand);
  return std::nullopt;
}

Operand evaluate(Unit& unit, const ast::Expr& expr, Register hint) {
  Builder& builder = unit.builder();
  if (std::optional<ir::Constant> value = constant_of(expr)) {
    return builder.constant(*std::move(value));
  }
  const auto* name = expr.as<ast::Name>();
  if (const Register slot = name ? unit.steady_register(name->id) : kAbsent; slot != kAbsent) {
    return Operand::in(slot);
  }
  const Register target = builder.or_temporary(hint);
  const Builder::Within within(builder, expr.span);
  if (name) return unit.load(name->id, target);
  std::visit(ExpressionLowering{unit, builder, target}, expr.node);
  return Operand::in(target);
}

Operand evaluate_into(Unit& unit, const ast::Expr& expr, Register target) {
  return unit.builder().move(target, evaluate(unit, expr, target));
}

Operand evaluate_optional(Unit& unit, const ast::Box<ast::Expr>& expr) {
  return expr ? evaluate(unit, *expr) : Operand();
}

std::vector<Operand> evaluate_each(Unit& unit, const std::vector<ast::Expr>& exprs) {
  std::vector<Operand> values;
  values.reserve(exprs.size());
  for (const ast::Expr& expr : exprs) values.push_back(evaluate(unit, expr));
  return values;
}

}  // namespace everypath::lowering
