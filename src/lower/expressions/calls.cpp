// Calls.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "lower/builtin_names.h"
#include "lower/expressions/expressions.h"
#include "support/python_rules.h"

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
  const bool is_in_own_frame =
      unit.in_comprehension() && !unit.module().python.has(rules::kInlinedComprehensions);
  if (is_in_own_frame || unit.code().name == "<genexpr>") {
    // Its first parameter is an iterator.
    return builder.fail(
        "TypeError", builder.text("super(type, obj): obj must be an instance or subtype of type"));
  }
  if (parameters.empty() || parameters.front().name.starts_with('.') ||
      parameters.front().kind >= ir::Parameter::Kind::kVarPositional)
    return builder.fail("RuntimeError", builder.text("super(): no arguments"));
  if (unit.resolve(kClassCell).kind != Binding::Kind::kCell)
    return builder.fail("RuntimeError", builder.text("super(): __class__ cell not found"));
  if (unit.scope().deleted.contains(parameters.front().name))
    return builder.unsupported("super() in a function that deletes its first parameter");
  const Operand owner = unit.load(kClassCell, builder.temporary());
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

/// Takes a formula for the call where one can say it, so that the callee's branches fork nothing.
void call_predicate(Unit& unit, const ast::Call& call, Operand callee, Register target) {
  Builder& builder = unit.builder();
  std::vector<Operand> arguments = evaluate_each(unit, call.arguments);
  std::vector<Operand> whole_call{callee};
  whole_call.insert(whole_call.end(), arguments.begin(), arguments.end());
  const Register result = builder.temporary();
  const Label done = builder.label();
  builder.runtime(result, "_native.predicate_formula", std::move(whole_call));
  builder.jump_if(true,
                  builder.emit({.opcode = Opcode::kHasType,
                                .variant = static_cast<std::uint8_t>(ir::Primitive::kBool),
                                .target = builder.temporary(),
                                .a = Operand::in(result)}),
                  done);
  builder.call(result, callee, std::move(arguments));
  builder.place(done);
  if (target != kAbsent) builder.move(target, Operand::in(result));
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
  } else if (unit.surroundings().in_claim && call.callee->is<ast::Name>() &&
             call.keywords.empty() && !is_builtin_name(call.callee->as<ast::Name>()->id)) {
    call_predicate(unit, call, callee, target);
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

}  // namespace everypath::lowering
