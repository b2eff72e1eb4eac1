// The statements that minipy adds to Python.

#include <string>

#include "lower/expressions/expressions.h"
#include "lower/statements/statements.h"

namespace everypath::lowering {
namespace {

/// Loads a variable that is about to be overwritten, or jumps to `unbound`.
Operand take_if_bound(Unit& unit, const std::string& name, Label unbound) {
  Builder& builder = unit.builder();
  if (const Register slot = unit.register_of(name); slot != kAbsent) {
    builder.jump(Opcode::kJumpIfUnbound, Operand::in(slot), unbound);
    return Operand::in(slot);
  }
  const Protection outside = builder.protection();
  const Register value = builder.temporary();
  const Label bound = builder.label();
  const Label raised = builder.protect(value);
  unit.load(name, value);
  // Loading also finds a built-in of that name. Deleting does not.
  if (unit.resolve(name).kind != Binding::Kind::kCell) unit.erase(name);
  builder.set_protection(outside);
  builder.jump(bound);
  builder.place(raised);
  builder.jump(unbound);
  builder.place(bound);
  return Operand::in(value);
}

}  // namespace

void lower_havoc(Unit& unit, const ast::Havoc& statement) {
  Builder& builder = unit.builder();
  const std::string& name = statement.target.as<ast::Name>()->id;
  const Operand type = evaluate_optional(unit, statement.annotation);
  const auto havoc = [&](Operand old) {
    unit.store(name, builder.emit({.opcode = Opcode::kHavoc,
                                   .target = builder.or_temporary(unit.register_of(name)),
                                   .a = old,
                                   .b = type,
                                   .index = builder.name(name)}));
  };
  const Label unbound = builder.label();
  const Label done = builder.label();
  havoc(take_if_bound(unit, name, unbound));
  builder.jump(done);
  builder.place(unbound);
  if (statement.annotation) havoc({});
  builder.place(done);
}

void lower_method_frame(Unit& unit, const ast::MethodFrame& statement) {
  Builder& builder = unit.builder();
  const Label done = builder.label();
  const auto intercept = [&](Exit exit, Operand value) {
    if (exit != Exit::kReturn) return false;
    assign(unit, statement.result, value);
    builder.jump(done);
    return true;
  };
  lower_region(unit, {builder.protection(), intercept}, [&] { lower_block(unit, statement.body); });
  assign(unit, statement.result, builder.none());
  builder.place(done);
}

void lower_loop_scope(Unit& unit, const ast::LoopScope& statement) {
  Builder& builder = unit.builder();
  const Label continued = builder.label();
  const Label done = builder.label();
  const auto intercept = [&](Exit exit, Operand /*value*/) {
    if (exit == Exit::kReturn) return false;
    builder.jump(exit == Exit::kBreak ? done : continued);
    return true;
  };
  lower_region(unit, {builder.protection(), intercept}, [&] { lower_block(unit, statement.body); });
  builder.fail("RuntimeError", builder.text("a loop-scope must end in break or continue"));

  builder.place(continued);
  const Builder::Within within(builder, statement.invariant.span);
  const Label broken = builder.label();
  branch(unit, statement.invariant, false, broken);
  builder.emit({.opcode = Opcode::kHalt});
  builder.place(broken);
  builder.fail("AssertionError");
  builder.place(done);
}

}  // namespace everypath::lowering
