// Branches, loops, and the ways out of a block.

#include <cstddef>
#include <cstdint>
#include <utility>

#include "lower/definitions/definitions.h"
#include "lower/expressions/expressions.h"
#include "lower/statements/statements.h"

namespace everypath::lowering {
namespace {

/// The labels of a `while` or `for` statement.
struct LoopLabels {
  Label head;
  Label exhausted;  // the `else`
  Label done;
};

LoopLabels make_loop_labels(Builder& builder) {
  return {builder.label(), builder.label(), builder.label()};
}

void finish_loop(Unit& unit, std::uint32_t loop, const LoopLabels& labels, const ast::Block& body,
                 const ast::Block& orelse) {
  Builder& builder = unit.builder();
  const auto intercept = [&](Exit exit, Operand /*value*/) {
    if (exit == Exit::kReturn) return false;
    builder.jump(exit == Exit::kBreak ? labels.done : labels.head);
    return true;
  };
  lower_region(unit, {builder.protection(), intercept}, [&] { lower_block(unit, body); });
  builder.close_loop(loop, labels.head);
  builder.place(labels.exhausted);
  lower_block(unit, orelse);
  builder.place(labels.done);
}

}  // namespace

void lower_region(Unit& unit, Region region, FunctionRef<void()> body) {
  unit.regions().push_back(std::move(region));
  body();
  unit.builder().set_protection(unit.regions().back().outside);
  unit.regions().pop_back();
}

void leave(Unit& unit, Exit exit, Operand value) {
  Builder& builder = unit.builder();
  const Protection inside = builder.protection();
  bool intercepted = false;
  for (std::size_t i = unit.regions().size(); i-- > 0 && !intercepted;) {
    builder.set_protection(unit.regions()[i].outside);
    intercepted = unit.regions()[i].intercept(exit, value);
  }
  if (!intercepted) builder.emit({.opcode = Opcode::kReturn, .a = value});
  builder.set_protection(inside);
}

void lower_if(Unit& unit, const ast::If& statement) {
  Builder& builder = unit.builder();
  const Label otherwise = builder.label();
  const Label done = builder.label();
  branch(unit, statement.condition, false, otherwise);
  lower_block(unit, statement.body);
  if (!statement.orelse.empty() && builder.is_reachable()) builder.jump(done);
  builder.place(otherwise);
  lower_block(unit, statement.orelse);
  builder.place(done);
}

void lower_while(Unit& unit, const ast::While& statement) {
  Builder& builder = unit.builder();
  const LoopLabels labels = make_loop_labels(builder);
  const std::uint32_t loop =
      builder.open_loop({.invariants = lower_invariants(unit, statement.invariants, {}),
                         .measures = lower_measures(unit, statement.measures)},
                        labels.head, /*starts_statement=*/true);
  branch(unit, statement.condition, false, labels.exhausted);
  builder.emit({.opcode = Opcode::kLoopBody, .index = loop});
  finish_loop(unit, loop, labels, statement.body, statement.orelse);
}

Register start_iteration(Unit& unit, const ast::Expr& iterable, bool is_async) {
  Builder& builder = unit.builder();
  const Register source = builder.temporary();
  const Builder::Within within(builder, iterable.span);
  const Operand value = evaluate(unit, iterable);
  if (is_async) {
    builder.runtime(source, "runtime.awaiting.iterate", {value});
  } else {
    builder.emit({.opcode = Opcode::kIterate, .target = source, .a = value});
  }
  return source;
}

Operand open_item_loop(Builder& builder, ir::Loop loop, Label head, Label exhausted,
                       bool starts_statement) {
  loop.taken = builder.temporary();
  const Operand source = Operand::in(loop.source);
  const Operand taken = builder.move(loop.taken, builder.integer(0));
  const std::uint32_t index = builder.open_loop(std::move(loop), head, starts_statement);

  const Operand next = builder.emit(
      {.opcode = Opcode::kNext, .target = builder.temporary(), .a = source, .b = taken});
  builder.jump(Opcode::kJumpIfUnbound, next, exhausted);
  builder.emit({.opcode = Opcode::kLoopBody, .index = index});
  builder.emit({.opcode = Opcode::kBinary,
                .variant = static_cast<std::uint8_t>(BinaryOp::kAdd),
                .target = taken.index(),
                .a = taken,
                .b = builder.integer(1)});
  return next;
}

std::uint32_t open_for_loop(Unit& unit, ir::Loop loop, const ast::Expr& item, Label head,
                            Label exhausted, bool starts_statement) {
  const auto index = static_cast<std::uint32_t>(unit.code().loops.size());
  assign(unit, item,
         open_item_loop(unit.builder(), std::move(loop), head, exhausted, starts_statement));
  return index;
}

std::uint32_t open_async_loop(Unit& unit, ir::Loop loop, Register iterator, const ast::Expr& item,
                              Label head, Label exhausted, bool starts_statement) {
  Builder& builder = unit.builder();
  const std::uint32_t index = builder.open_loop(std::move(loop), head, starts_statement);

  const Builder::Within within(builder, builder.span());
  const Register next = builder.temporary();
  const Label has_item = builder.label();
  const Protection outside = builder.protection();
  const Label raised = builder.protect(next);
  await(unit, builder.runtime(next, "runtime.awaiting.advance", {Operand::in(iterator)}), next);
  builder.set_protection(outside);
  builder.jump(has_item);

  builder.place(raised);
  builder.jump_if(
      true, builder.runtime(builder.temporary(), "runtime.awaiting.is_end", {Operand::in(next)}),
      exhausted);
  builder.emit({.opcode = Opcode::kReraise, .a = Operand::in(next)});

  builder.place(has_item);
  builder.emit({.opcode = Opcode::kLoopBody, .index = index});
  assign(unit, item, Operand::in(next));
  return index;
}

void lower_for(Unit& unit, const ast::For& statement) {
  const LoopLabels labels = make_loop_labels(unit.builder());
  const Register source = start_iteration(unit, *statement.iterable, statement.is_async);
  if (statement.is_async) {
    const std::uint32_t index = open_async_loop(
        unit, {.invariants = lower_invariants(unit, statement.invariants, {})}, source,
        statement.target, labels.head, labels.exhausted, /*starts_statement=*/true);
    return finish_loop(unit, index, labels, statement.body, statement.orelse);
  }
  ir::Loop loop{.source = source};
  NameSet own_names = {"_index"};
  if (const auto* name = statement.target.as<ast::Name>()) {
    loop.variable = unit.mangled(name->id);
    own_names.insert(loop.variable);
  }
  loop.invariants = lower_invariants(unit, statement.invariants, std::move(own_names));
  const std::uint32_t index = open_for_loop(unit, std::move(loop), statement.target, labels.head,
                                            labels.exhausted, /*starts_statement=*/true);
  finish_loop(unit, index, labels, statement.body, statement.orelse);
}

}  // namespace everypath::lowering
