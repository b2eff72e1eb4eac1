// Comprehensions, generator expressions, and `all` and `any` over those as quantifiers.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lower/definitions/definitions.h"
#include "lower/expressions/expressions.h"
#include "lower/statements/statements.h"
#include "support/function_ref.h"

namespace everypath::lowering {
namespace {

/// The body of a quantifier is lowered twice, so code doubles with each level.
constexpr std::uint32_t kMaxQuantifierDepth = 5;

/// Emits the loops from `clause` on, the first of them over `source`, around `emit_element`.
void lower_for_clauses(Unit& unit, const ast::Comprehension& comprehension, std::size_t clause,
                       Register source, FunctionRef<void()> emit_element) {
  Builder& builder = unit.builder();
  const ast::ForClause& current = comprehension.clauses[clause];
  const Label head = builder.label();
  const Label done = builder.label();
  const std::uint32_t loop =
      current.is_async
          ? open_async_loop(unit, {}, source, *current.target, head, done, false)
          : open_for_loop(unit, {.source = source}, *current.target, head, done, false);
  for (const ast::Expr& condition : current.conditions) branch(unit, condition, false, head);
  if (clause + 1 < comprehension.clauses.size()) {
    const ast::ForClause& next = comprehension.clauses[clause + 1];
    const Register inner = start_iteration(unit, *next.iterable, next.is_async);
    lower_for_clauses(unit, comprehension, clause + 1, inner, emit_element);
  } else {
    emit_element();
  }
  builder.close_loop(loop, head);
  builder.place(done);
}

void add_element(Unit& unit, const ast::Comprehension& comprehension, Operand result) {
  Builder& builder = unit.builder();
  if (const auto* starred = comprehension.element->as<ast::Starred>()) {
    const bool is_list = comprehension.kind == ast::Comprehension::Kind::kList;
    builder.runtime(kAbsent, is_list ? "runtime.spread.extend" : "runtime.spread.add_all",
                    {result, evaluate(unit, *starred->value)});
    return;
  }
  const Operand element = evaluate(unit, *comprehension.element);
  if (comprehension.kind == ast::Comprehension::Kind::kList) {
    builder.emit({.opcode = Opcode::kAppend, .a = result, .b = element});
  } else if (comprehension.kind == ast::Comprehension::Kind::kSet) {
    builder.runtime(kAbsent, "_native.set_add", {result, element});
  } else if (!comprehension.value) {
    builder.runtime(kAbsent, "runtime.spread.update", {result, element});
  } else {
    const Operand value = evaluate(unit, *comprehension.value);
    builder.emit({.opcode = Opcode::kSetItem, .a = result, .b = element, .c = value});
  }
}

Operand make_container(Builder& builder, ast::Comprehension::Kind kind, Register target) {
  if (kind == ast::Comprehension::Kind::kList) {
    return builder.emit({.opcode = Opcode::kMakeList, .target = target, .list = builder.list({})});
  }
  const bool is_set = kind == ast::Comprehension::Kind::kSet;
  return builder.emit({.opcode = is_set ? Opcode::kMakeSet : Opcode::kMakeDict, .target = target});
}

const Scope& scope_of(Unit& unit, const ast::Comprehension& comprehension) {
  return unit.context().scopes.of(comprehension, unit.surroundings().owner);
}

void yield_element(Unit& unit, const ast::Expr& element) {
  Builder& builder = unit.builder();
  const auto* starred = element.as<ast::Starred>();
  if (!starred) {
    builder.emit({.opcode = Opcode::kYield, .a = evaluate(unit, element)});
    return;
  }
  const Label head = builder.label();
  const Label done = builder.label();
  const Operand item = open_item_loop(
      builder, {.source = start_iteration(unit, *starred->value, /*is_async=*/false)}, head, done,
      false);
  const auto loop = static_cast<std::uint32_t>(unit.code().loops.size() - 1);
  builder.emit({.opcode = Opcode::kYield, .a = item});
  builder.close_loop(loop, head);
  builder.place(done);
}

/// Calls the generator's function on `source`, which comes from kIterate.
void make_generator(Unit& unit, const ast::Comprehension& comprehension, Operand source,
                    Register target) {
  const Scope& scope = scope_of(unit, comprehension);
  const auto kind = scope.awaits ? ir::Code::Kind::kAsyncGenerator : ir::Code::Kind::kGenerator;
  const Operand function =
      make_function(unit, {kind, "<genexpr>", {{.name = ".0"}}}, scope, {},
                    unit.builder().temporary(), [&](Unit& inner) {
                      Builder& builder = inner.builder();
                      lower_for_clauses(inner, comprehension, 0, /*source=*/0,
                                        [&] { yield_element(inner, *comprehension.element); });
                      builder.emit({.opcode = Opcode::kReturn, .a = builder.none()});
                    });
  unit.builder().call(target, function, {source});
}

std::optional<ir::Quantifier> quantifier_named(const ast::Expr& callee) {
  const auto* name = callee.as<ast::Name>();
  if (name && name->id == "all") return ir::Quantifier::kAll;
  if (name && name->id == "any") return ir::Quantifier::kAny;
  if (name && name->id == "sum") return ir::Quantifier::kSum;
  return std::nullopt;
}

/// Whether it calls a built-in that makes a new iterator.
bool makes_iterator(Unit& unit, const ast::Expr& iterable) {
  const auto* call = iterable.as<ast::Call>();
  const auto* name = call ? call->callee->as<ast::Name>() : nullptr;
  return name && (name->id == "enumerate" || name->id == "zip" || name->id == "reversed") &&
         unit.resolve(name->id).kind == Binding::Kind::kGlobal;
}

/// What one item of the generator's first iterable adds to `all`, `any` or `sum` of it.
ast::Expr quantifier_body(const ast::Call& call, const ast::Comprehension& generator,
                          ir::Quantifier quantifier) {
  const Span span = call.arguments.front().span;
  ast::Expr rest = *generator.element;
  if (generator.clauses.size() > 1) {
    ast::Comprehension inner = generator;
    inner.clauses.erase(inner.clauses.begin());
    rest = ast::Expr(span, ast::Call{call.callee, {ast::Expr(span, std::move(inner))}});
  }
  const std::vector<ast::Expr>& conditions = generator.clauses.front().conditions;
  if (quantifier == ir::Quantifier::kSum) {
    for (auto each = conditions.rbegin(); each != conditions.rend(); ++each) {
      rest =
          ast::Expr(span, ast::Conditional{*each, std::move(rest), ast::Expr(span, ast::Int{"0"})});
    }
    return rest;
  }
  const bool is_all = quantifier == ir::Quantifier::kAll;
  std::vector<ast::Expr> operands;
  for (const ast::Expr& condition : conditions) {
    operands.push_back(is_all ? ast::Expr(condition.span, ast::Unary{ast::UnaryOp::kNot, condition})
                              : condition);
  }
  if (operands.empty()) return rest;
  operands.push_back(std::move(rest));
  return {span,
          ast::Logical{is_all ? ast::LogicalOp::kOr : ast::LogicalOp::kAnd, std::move(operands)}};
}

/// The generator expression under a call of the global `all`, `any` or `sum`, or null.
const ast::Comprehension* quantified_generator(Unit& unit, const ast::Call& call) {
  if (!quantifier_named(*call.callee)) return nullptr;
  const auto* callee = call.callee->as<ast::Name>();
  if (call.arguments.size() != 1 || !call.keywords.empty()) return nullptr;
  const auto* generator = call.arguments.front().as<ast::Comprehension>();
  if (!generator || generator->kind != ast::Comprehension::Kind::kGenerator) return nullptr;
  const Scope& scope = scope_of(unit, *generator);
  const bool is_plain = unit.resolve(callee->id).kind == Binding::Kind::kGlobal &&
                        !scope.bound.contains(callee->id) && scope.walrus.empty() &&
                        !scope.yields && !scope.awaits && !scope.introspects &&
                        !generator->element->is<ast::Starred>();
  return is_plain ? generator : nullptr;
}

Operand make_body(Unit& unit, const ast::Expr& item, const ast::Expr& body, const Scope& scope,
                  ir::Quantifier quantifier) {
  const auto* name = item.as<ast::Name>();
  const std::string parameter = name ? unit.mangled(name->id) : ".0";
  return make_function(unit, {ir::Code::Kind::kFunction, "<genexpr>", {{.name = parameter}}}, scope,
                       {}, unit.builder().temporary(), [&](Unit& inner) {
                         if (!name) assign(inner, item, Operand::in(0));
                         const Operand result = quantifier == ir::Quantifier::kSum
                                                    ? evaluate(inner, body)
                                                    : evaluate_truth(inner, body);
                         inner.builder().emit({.opcode = Opcode::kReturn, .a = result});
                       });
}

}  // namespace

void lower_comprehension(Unit& unit, const ast::Comprehension& comprehension, Register target) {
  Builder& builder = unit.builder();
  const ast::ForClause& first = comprehension.clauses.front();
  const Register source = start_iteration(unit, *first.iterable, first.is_async);
  if (comprehension.kind == ast::Comprehension::Kind::kGenerator) {
    make_generator(unit, comprehension, Operand::in(source), target);
    return;
  }
  const Operand result = make_container(builder, comprehension.kind, builder.scratch(target));
  const Scope& scope = scope_of(unit, comprehension);
  unit.enter_comprehension(scope);
  const ir::Address begin = builder.here();
  lower_for_clauses(unit, comprehension, 0, source,
                    [&] { add_element(unit, comprehension, result); });
  unit.leave_comprehension(scope, begin);
  builder.move(target, result);
}

bool lower_quantifier(Unit& unit, const ast::Call& call, Register target) {
  const ast::Comprehension* generator = quantified_generator(unit, call);
  std::uint32_t& depth = unit.surroundings().quantifier_depth;
  if (!generator || depth == kMaxQuantifierDepth) return false;

  const ir::Quantifier quantifier = *quantifier_named(*call.callee);
  const ast::ForClause& first = generator->clauses.front();
  Context& context = unit.context();
  const ast::Expr& body =
      context.made_up.emplace_back(quantifier_body(call, *generator, quantifier));
  const Scope scope = context.scopes.of_expression(body, &*first.target, unit.surroundings().owner);
  // Taken apart, the generator would not see a later clause's variable that it reads too early.
  const auto is_own = [&](const std::string& id) {
    return scope_of(unit, *generator).bound.contains(id);
  };
  if (std::ranges::any_of(scope.free, is_own)) return false;

  Builder& builder = unit.builder();
  const Register result = builder.scratch(target);
  const Label done = builder.label();
  const Operand callee = evaluate(unit, *call.callee);
  const Operand iterable = evaluate(unit, *first.iterable);
  ++depth;
  builder.emit({.opcode = Opcode::kQuantify,
                .variant = static_cast<std::uint8_t>(quantifier),
                .target = result,
                .a = callee,
                .b = iterable,
                .c = make_body(unit, *first.target, body, scope, quantifier),
                .index = makes_iterator(unit, *first.iterable) ? 1U : 0U});
  builder.jump(Opcode::kJumpIfBound, Operand::in(result), done);
  const Operand source =
      builder.emit({.opcode = Opcode::kIterate, .target = result, .a = iterable});
  make_generator(unit, *generator, source, result);
  builder.call(result, callee, {Operand::in(result)});
  --depth;
  builder.place(done);
  builder.move(target, Operand::in(result));
  return true;
}

}  // namespace everypath::lowering
