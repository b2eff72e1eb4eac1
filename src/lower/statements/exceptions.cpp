// `try` and `with`.

#include <cstdint>
#include <set>
#include <span>

#include "lower/expressions/expressions.h"
#include "lower/statements/statements.h"

namespace everypath::lowering {
namespace {

/// Sends every way out of a block, but an exception, through one copy of some cleanup code. A
/// register remembers which way it was.
class Detour {
 public:
  explicit Detour(Unit& unit)
      : unit_(unit),
        builder_(unit.builder()),
        entry_(builder_.label()),
        action_(builder_.temporary()),
        value_(builder_.temporary()) {}

  /// Lowers the block, with its exceptions going to the label that this returns.
  Label run(Register caught, FunctionRef<void()> body) {
    const Protection outside = builder_.protection();
    const Label raised = builder_.protect(caught);
    const auto intercept = [this](Exit exit, Operand value) {
      exits_.insert(exit);
      remember(static_cast<std::int64_t>(exit), value);
      builder_.jump(entry_);
      return true;
    };
    lower_region(unit_, {outside, intercept}, body);
    remember_no_exit();
    builder_.jump(entry_);
    return raised;
  }

  void remember_no_exit() {
    if (!exits_.empty()) remember(kNoExit, {});
  }

  /// The cleanup code starts here.
  void place_entry() { builder_.place(entry_); }

  /// Takes the way that was remembered, or falls through.
  void resume() {
    for (const Exit exit : exits_) {
      const Label other = builder_.label();
      const Operand is_taken =
          builder_.emit({.opcode = Opcode::kCompare,
                         .variant = static_cast<std::uint8_t>(CompareOp::kEqual),
                         .target = builder_.temporary(),
                         .a = Operand::in(action_),
                         .b = builder_.integer(static_cast<std::int64_t>(exit))});
      builder_.jump_if(false, is_taken, other);
      leave(unit_, exit, exit == Exit::kReturn ? Operand::in(value_) : Operand());
      builder_.place(other);
    }
  }

 private:
  static constexpr std::int64_t kNoExit = -1;

  /// Always writes both registers, so that neither seems to be live across the block.
  void remember(std::int64_t action, Operand value) {
    builder_.move(value_, value.is_absent() ? builder_.none() : value);
    builder_.move(action_, builder_.integer(action));
  }

  Unit& unit_;
  Builder& builder_;
  Label entry_;
  Register action_;
  Register value_;
  std::set<Exit> exits_;
};

Protection while_handling(Protection outside, Register exception) {
  outside.handling = exception;
  return outside;
}

void reraise(Builder& builder, Register exception) {
  builder.emit({.opcode = Opcode::kReraise, .a = Operand::in(exception)});
}

/// The body of `except ... as name`, after which the name is unbound on every way out.
void lower_naming_handler(Unit& unit, const ast::Handler& handler, Register exception, Label done) {
  Builder& builder = unit.builder();
  const auto unbind = [&] {
    unit.store(handler.name, builder.none());
    unit.erase(handler.name);
  };
  const auto intercept = [&](Exit /*exit*/, Operand /*value*/) {
    unbind();
    return false;
  };
  unit.store(handler.name, Operand::in(exception));
  const Protection outside = builder.protection();
  const Register escaping = builder.temporary();
  const Label raised = builder.protect(escaping);
  lower_region(unit, {outside, intercept}, [&] { lower_block(unit, handler.body); });
  unbind();
  builder.jump(done);
  builder.place(raised);
  unbind();
  reraise(builder, escaping);
}

void lower_handler_body(Unit& unit, const ast::Handler& handler, Register exception, Label done) {
  if (!handler.name.empty()) return lower_naming_handler(unit, handler, exception, done);
  lower_block(unit, handler.body);
  unit.builder().jump(done);
}

/// Falls through if the handler does not catch the exception.
void lower_handler(Unit& unit, const ast::Handler& handler, Register exception, Label done) {
  Builder& builder = unit.builder();
  const Builder::Within within(builder, handler.header);
  const Label passed = builder.label();
  if (handler.type) {
    const Operand catches = builder.emit({.opcode = Opcode::kMatchException,
                                          .target = builder.temporary(),
                                          .a = Operand::in(exception),
                                          .b = evaluate(unit, *handler.type)});
    builder.jump_if(false, catches, passed);
  } else {
    builder.emit({.opcode = Opcode::kMatchException, .a = Operand::in(exception)});
  }
  lower_handler_body(unit, handler, exception, done);
  builder.place(passed);
}

/// Runs an `except*` block on its part of the exception, and tells `sorting` what that raises.
void lower_star_handler(Unit& unit, const ast::Handler& handler, Operand sorting) {
  Builder& builder = unit.builder();
  const Builder::Within within(builder, handler.header);
  const Label done = builder.label();
  const Register part = builder.temporary();
  builder.runtime(part, "runtime.exception_groups.take", {sorting, evaluate(unit, *handler.type)});
  builder.jump(Opcode::kJumpIfUnbound, Operand::in(part), done);

  const Protection outside = builder.protection();
  builder.set_protection(while_handling(outside, part));
  const Register escaping = builder.temporary();
  const Label raised = builder.protect(escaping);
  lower_handler_body(unit, handler, part, done);
  builder.set_protection(outside);
  builder.place(raised);
  builder.runtime(kAbsent, "runtime.exception_groups.note", {sorting, Operand::in(escaping)});
  builder.place(done);
}

/// Falls through with what is left to raise in `exception`.
void lower_star_handlers(Unit& unit, const ast::Try& statement, Register exception, Label done) {
  Builder& builder = unit.builder();
  const Operand sorting = builder.runtime(builder.temporary(), "runtime.exception_groups.Sorting",
                                          {Operand::in(exception)});
  for (const ast::Handler& handler : statement.handlers) lower_star_handler(unit, handler, sorting);
  const Operand rest = builder.runtime(exception, "runtime.exception_groups.remainder", {sorting});
  builder.jump(Opcode::kJumpIfUnbound, rest, done);
}

void lower_try_except(Unit& unit, const ast::Try& statement) {
  if (statement.handlers.empty()) {
    lower_block(unit, statement.body);
    return;
  }
  Builder& builder = unit.builder();
  const Protection outside = builder.protection();
  const Register exception = builder.temporary();
  const Label done = builder.label();
  const Label raised = builder.protect(exception);
  lower_block(unit, statement.body);
  builder.set_protection(outside);
  lower_block(unit, statement.orelse);
  builder.jump(done);

  builder.place(raised);
  builder.set_protection(while_handling(outside, exception));
  if (statement.is_star) {
    lower_star_handlers(unit, statement, exception, done);
  } else {
    for (const ast::Handler& handler : statement.handlers)
      lower_handler(unit, handler, exception, done);
  }
  builder.set_protection(outside);
  reraise(builder, exception);
  builder.place(done);
}

/// Makes `handling` say what the code around it is handling, which may be nothing.
void inherit_handling(Builder& builder, Register handling) {
  builder.emit({.opcode = Opcode::kClear, .target = handling});
  const Register outer = builder.protection().handling;
  if (outer == kAbsent) return;
  const Label nothing = builder.label();
  builder.jump(Opcode::kJumpIfUnbound, Operand::in(outer), nothing);
  builder.move(handling, Operand::in(outer));
  builder.place(nothing);
}

void lower_try_finally(Unit& unit, const ast::Try& statement) {
  Builder& builder = unit.builder();
  const Protection outside = builder.protection();
  const Register exception = builder.temporary();  // unbound unless one is pending
  const Register handling = builder.temporary();
  const Label cleanup = builder.label();
  Detour detour(unit);
  builder.place(detour.run(exception, [&] { lower_try_except(unit, statement); }));
  detour.remember_no_exit();
  builder.move(handling, Operand::in(exception));
  builder.jump(cleanup);

  detour.place_entry();
  builder.emit({.opcode = Opcode::kClear, .target = exception});
  inherit_handling(builder, handling);
  builder.place(cleanup);
  builder.set_protection(while_handling(outside, handling));
  lower_block(unit, statement.finally);
  builder.set_protection(outside);

  const Label not_raised = builder.label();
  builder.jump(Opcode::kJumpIfUnbound, Operand::in(exception), not_raised);
  reraise(builder, exception);
  builder.place(not_raised);
  detour.resume();
}

/// Calls an `__exit__` or `__aexit__` for an exception. Returns whether that is suppressed.
Operand exit_with_exception(Unit& unit, Operand exit, Register exception, bool is_async) {
  Builder& builder = unit.builder();
  const Register result = builder.temporary();
  builder.runtime(result, "runtime.context.exit_with", {exit, Operand::in(exception)});
  if (is_async) await(unit, Operand::in(result), result);
  return truth_of(builder, Operand::in(result));
}

void lower_with_items(Unit& unit, const ast::With& statement,
                      std::span<const ast::WithItem> items) {
  if (items.empty()) {
    lower_block(unit, statement.body);
    return;
  }
  Builder& builder = unit.builder();
  const ast::WithItem& item = items.front();
  const Operand manager = evaluate(unit, item.manager);
  const Operand is_async = builder.constant(statement.is_async);
  const Operand exit =
      builder.runtime(builder.temporary(), "runtime.context.exit_method", {manager, is_async});
  const Operand entered =
      builder.runtime(builder.temporary(), "runtime.context.enter", {manager, is_async});
  if (statement.is_async) await(unit, entered, entered.index());

  const Protection outside = builder.protection();
  const Register exception = builder.temporary();
  const Label done = builder.label();
  Detour detour(unit);
  builder.place(detour.run(exception, [&] {
    if (item.target) assign(unit, *item.target, entered);
    lower_with_items(unit, statement, items.subspan(1));
  }));
  builder.set_protection(while_handling(outside, exception));
  const Operand suppressed = exit_with_exception(unit, exit, exception, statement.is_async);
  builder.set_protection(outside);
  builder.jump_if(true, suppressed, done);
  reraise(builder, exception);

  detour.place_entry();
  const Operand left = builder.call(statement.is_async ? builder.temporary() : kAbsent, exit,
                                    {builder.none(), builder.none(), builder.none()});
  if (statement.is_async) await(unit, left, left.index());
  detour.resume();
  builder.place(done);
}

}  // namespace

void lower_try(Unit& unit, const ast::Try& statement) {
  if (statement.finally.empty()) {
    lower_try_except(unit, statement);
  } else {
    lower_try_finally(unit, statement);
  }
}

void lower_with(Unit& unit, const ast::With& statement) {
  lower_with_items(unit, statement, statement.items);
}

}  // namespace everypath::lowering
