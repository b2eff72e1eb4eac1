// Calls, and the delegation of `yield from`.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "lower/expressions.h"

namespace everypath::lowering {
namespace {

bool is_bare_super(const ast::Call& call) {
  const auto* callee = call.callee->as<ast::Name>();
  return callee && callee->id == "super" && call.arguments.empty() && call.keywords.empty();
}

/// `super()` means `super(__class__, first_parameter)`.
void call_bare_super(Unit& unit, Operand callee, Register target) {
  Builder& builder = unit.builder();
  const std::vector<ir::Parameter>& parameters = unit.code().parameters;
  const bool in_method = !parameters.empty() && !parameters.front().name.starts_with('.') &&
                         parameters.front().kind < ir::Parameter::Kind::kVarPositional &&
                         unit.resolve("__class__").kind == Binding::Kind::kCell;
  if (!in_method || unit.in_comprehension()) {
    builder.unsupported("super() outside the body of a method");
    return;
  }
  const Operand owner = unit.load("__class__", builder.temporary());
  const Operand self = unit.load(parameters.front().name, builder.temporary());
  builder.call(target, callee, {owner, self});
}

/// The prelude may ask for the type of a stand-in, which a program may not.
bool asks_for_type_in_prelude(Unit& unit, const ast::Call& call) {
  const auto* callee = call.callee->as<ast::Name>();
  return unit.context().module.is_model() && callee && callee->id == "type" &&
         call.arguments.size() == 1 && unit.resolve("type").kind == Binding::Kind::kGlobal;
}

bool is_spread(const ast::Keyword& keyword) { return keyword.name.empty(); }

void call_spread(Unit& unit, const ast::Call& call, Operand callee, Register target) {
  Builder& builder = unit.builder();
  const Register positional = builder.temporary();
  // CPython iterates over a lone `*items` only once it has evaluated the keywords.
  const auto* late = call.arguments.size() == 1 && !call.keywords.empty()
                         ? call.arguments.front().as<ast::Starred>()
                         : nullptr;
  const Operand items = late ? evaluate(unit, *late->value) : Operand();
  if (!late) lower_list(unit, call.arguments, positional);
  const Operand keywords =
      call.keywords.empty() ? Operand() : evaluate_keywords(unit, call.keywords);
  if (late) {
    lower_list(unit, {}, positional);
    builder.runtime(kAbsent, "runtime.spread.extend", {Operand::in(positional), items});
  }
  builder.emit({.opcode = Opcode::kCallSpread,
                .target = target,
                .a = callee,
                .b = Operand::in(positional),
                .c = keywords});
}

void call_plainly(Unit& unit, const ast::Call& call, Operand callee, Register target) {
  Builder& builder = unit.builder();
  std::vector<Operand> arguments = evaluate_each(unit, call.arguments);
  std::vector<std::uint32_t> names;
  for (const ast::Keyword& keyword : call.keywords) {
    arguments.push_back(evaluate(unit, *keyword.value));
    names.push_back(builder.name(keyword.name));
  }
  builder.emit({.opcode = Opcode::kCall,
                .target = target,
                .a = callee,
                .list = builder.list(std::move(arguments), std::move(names))});
}

}  // namespace

void lower_call(Unit& unit, const ast::Call& call, Register target) {
  if (lower_quantifier(unit, call, target)) return;
  if (asks_for_type_in_prelude(unit, call)) {
    unit.builder().runtime(target, "_native.class_of", evaluate_each(unit, call.arguments));
    return;
  }
  const Operand callee = evaluate(unit, *call.callee);
  if (is_bare_super(call) && unit.resolve("super").kind == Binding::Kind::kGlobal) {
    call_bare_super(unit, callee, target);
  } else if (has_starred(call.arguments) || std::ranges::any_of(call.keywords, is_spread)) {
    call_spread(unit, call, callee, target);
  } else {
    call_plainly(unit, call, callee, target);
  }
}

Operand evaluate_keywords(Unit& unit, const std::vector<ast::Keyword>& keywords) {
  Builder& builder = unit.builder();
  const Operand dict = builder.emit({.opcode = Opcode::kMakeDict, .target = builder.temporary()});
  bool may_clash = false;
  for (const ast::Keyword& keyword : keywords) {
    const Operand value = evaluate(unit, *keyword.value);
    if (is_spread(keyword)) {
      builder.runtime(kAbsent, "runtime.spread.add_keywords", {dict, value});
      may_clash = true;
    } else if (const Operand name = builder.text(keyword.name); may_clash) {
      builder.runtime(kAbsent, "runtime.spread.add_keyword", {dict, name, value});
    } else {
      builder.emit({.opcode = Opcode::kSetItem, .a = dict, .b = name, .c = value});
    }
  }
  return dict;
}

void lower_yield_from(Unit& unit, const ast::YieldFrom& delegation, Register target) {
  Builder& builder = unit.builder();
  const Operand inner = builder.runtime(builder.temporary(), "runtime.delegation.start",
                                        {evaluate(unit, *delegation.value)});
  // The pair (is it done, what it yielded or returned).
  const Register reply = builder.temporary();
  const Register message = builder.temporary();
  builder.runtime(reply, "runtime.delegation.send", {inner, builder.none()});

  const Label head = builder.label();
  const Label done = builder.label();
  const std::uint32_t loop = builder.open_loop({}, head, /*starts_statement=*/false);
  builder.jump_if(true, builder.item(message, Operand::in(reply), 0), done);
  builder.emit({.opcode = Opcode::kLoopBody, .index = loop});
  builder.item(message, Operand::in(reply), 1);
  const Protection outside = builder.protection();
  const Label thrown = builder.protect(message);
  builder.emit({.opcode = Opcode::kYield, .target = message, .a = Operand::in(message)});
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
  builder.emit({.opcode = Opcode::kReraise, .a = Operand::in(message)});
  builder.place(passed_on);
  builder.close_loop(loop, head);

  builder.place(done);
  builder.item(target, Operand::in(reply), 1);
}

}  // namespace everypath::lowering
