// `yield from` and `await`, which pass messages to and from an inner iterator.

#include <cstdint>

#include "lower/expressions/expressions.h"

namespace everypath::lowering {
namespace {

/// Yields what `inner` yields, and leaves what it returns in `target`.
Operand delegate_to(Builder& builder, Operand inner, Register target) {
  // The pair (is it done, what it yielded or returned).
  const Register reply = builder.temporary();
  const Register message = builder.temporary();
  const Label head = builder.label();
  const Label done = builder.label();
  const auto leave_if_done = [&] {
    builder.jump_if(true, builder.item(message, Operand::in(reply), 0), done);
  };
  builder.runtime(reply, "runtime.delegation.send", {inner, builder.none()});
  // Most awaits never suspend, and then there is no loop to bound or to prove.
  leave_if_done();

  const std::uint32_t loop = builder.open_loop({}, head, /*starts_statement=*/false);
  leave_if_done();
  builder.emit({.opcode = Opcode::kLoopBody, .index = loop});
  builder.item(message, Operand::in(reply), 1);
  const Protection outside = builder.protection();
  const Label thrown = builder.protect(message);
  builder.emit(
      {.opcode = Opcode::kYield, .target = message, .a = Operand::in(message), .b = inner});
  builder.set_protection(outside);
  builder.runtime(reply, "runtime.delegation.send", {inner, Operand::in(message)});
  builder.jump(head);

  builder.place(thrown);
  builder.runtime(reply, "runtime.delegation.throw", {inner, Operand::in(message)});
  const Label passed_on = builder.label();
  const Operand refused = builder.emit({.opcode = Opcode::kIs,
                                        .target = builder.temporary(),
                                        .a = Operand::in(reply),
                                        .b = builder.none()});
  builder.jump_if(false, refused, passed_on);
  builder.emit({.opcode = Opcode::kReraise, .variant = 1, .a = Operand::in(message)});
  builder.place(passed_on);
  builder.close_loop(loop, head);

  builder.place(done);
  return builder.item(target, Operand::in(reply), 1);
}

}  // namespace

void lower_yield_from(Unit& unit, const ast::YieldFrom& delegation, Register target) {
  Builder& builder = unit.builder();
  const Operand inner = builder.runtime(builder.temporary(), "runtime.delegation.start",
                                        {evaluate(unit, *delegation.value)});
  delegate_to(builder, inner, target);
}

Operand await(Unit& unit, Operand awaitable, Register target) {
  Builder& builder = unit.builder();
  const Builder::Within within(builder, builder.span());
  const Operand inner = builder.runtime(builder.temporary(), "runtime.awaiting.start", {awaitable});
  return delegate_to(builder, inner, target);
}

}  // namespace everypath::lowering
