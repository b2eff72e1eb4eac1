// What each instruction does.

#include <algorithm>
#include <array>

#include "ir/flow.h"
#include "machine/calls/calls.h"
#include "machine/formulas/quantifiers.h"
#include "machine/globals.h"
#include "machine/importing/imports.h"
#include "machine/importing/settings.h"
#include "machine/interpreter.h"
#include "model/classes/hierarchy.h"
#include "model/classes/symbolic_objects.h"
#include "model/errors/exceptions.h"
#include "model/numbers/conversion.h"
#include "model/numbers/index_objects.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/symbolic_type.h"
#include "model/tables/tables.h"
#include "model/type.h"
#include "model/unknown.h"
#include "support/plural.h"
#include "support/python_rules.h"

namespace everypath {
namespace {

using ir::Opcode;

constexpr std::string_view kUnnamed = "?";

/// An operand, whether or not it is bound.
const Value& peek(const Frame& frame, ir::Operand operand) {
  return operand.is_register() ? frame.registers[operand.index()]
                               : frame.routine->constants[operand.index()];
}

Value peek_if_present(const Frame& frame, ir::Operand operand) {
  return operand.is_absent() ? Value() : peek(frame, operand);
}

std::string_view variable_in(const Frame& frame, ir::Operand operand) {
  const auto& variables = frame.code().variables;
  const auto found = std::ranges::find(variables, operand.index(), &ir::Variable::slot);
  return found == variables.end() ? kUnnamed : found->name;
}

/// Comprehensions are inlined, as loops that are no statements. To CPython they are closures.
bool is_in_comprehension(const Frame& frame) {
  const ir::Code& code = frame.code();
  if (code.module->python.has(rules::kInlinedComprehensions)) return false;
  return std::ranges::any_of(code.loops, [&](const ir::Loop& loop) {
    return loop.head <= frame.at && frame.at < loop.end &&
           !code.instructions[loop.head].starts_statement;
  });
}

[[noreturn]] void raise_unbound(Machine& machine, const Frame& frame, ir::Operand operand) {
  const std::string_view name = variable_in(frame, operand);
  const bool is_captured = std::ranges::any_of(frame.code().variables, [&](const auto& variable) {
    return variable.slot == operand.index() && variable.captured;
  });
  if (frame.code().module->language == ir::Module::Language::kSimpl)
    machine.raise(Error::kNameError, "name '{}' is not defined", name);
  if (is_captured || (name != kUnnamed && is_in_comprehension(frame))) {
    machine.raise(Error::kNameError,
                  "cannot access free variable '{}' where it is not associated with a value in "
                  "enclosing scope",
                  name);
  }
  machine.raise(Error::kUnboundLocalError,
                "cannot access local variable '{}' where it is not associated with a value", name);
}

/// A right operand that makes the operation linear, if the policy asks for that.
Value linear_operand(Machine& machine, BinaryOp op, const Int& left, const Int& right) {
  const bool divides =
      op == BinaryOp::kFloorDivide || op == BinaryOp::kModulo || op == BinaryOp::kTruncateDivide;
  if (!divides && op != BinaryOp::kMultiply && op != BinaryOp::kPower) return right;
  const Int settled = machine.settle(right);
  if (settled.is_constant()) return settled;
  if (op == BinaryOp::kMultiply && machine.settle(left).is_constant()) return right;
  // Pinning a divisor must not hide that it can be zero.
  return divides && machine.decide(right == 0) ? Int(0) : machine.pin(right);
}

/// The commonest operations, without the way through their types.
Value arithmetic(Machine& step, const ir::Instruction& instruction, const Value& left,
                 const Value& right) {
  const auto op = static_cast<BinaryOp>(instruction.variant);
  if (left.is(Kind::kInt) && right.is(Kind::kInt)) {
    if (op == BinaryOp::kAdd) return left.as_int() + right.as_int();
    if (op == BinaryOp::kSubtract) return left.as_int() - right.as_int();
    if (op != BinaryOp::kMatrixMultiply) {
      if (!step.policy().pins_operands) return int_type().binary(step, op, left, right);
      return int_type().binary(step, op, left,
                               linear_operand(step, op, left.as_int(), right.as_int()));
    }
  }
  return instruction.opcode == Opcode::kInPlace ? in_place(step, op, left, right)
                                                : binary(step, op, left, right);
}

Value comparison(Step& step, CompareOp op, const Value& left, const Value& right) {
  if (!left.is(Kind::kInt) || !right.is(Kind::kInt)) return compare(step, op, left, right);
  return compare_reals(step, op, left, right);
}

bool has_type(const Value& value, ir::Primitive type) {
  constexpr std::array kKinds{Kind::kInt, Kind::kBool, Kind::kNone};
  return value.is(kKinds.at(static_cast<std::size_t>(type)));
}

Value havoc(Machine& machine, Name name, const Value& current, const Value& annotation) {
  const SymbolicTypeRef type = annotation.is_bound()
                                   ? type_of_builtin_annotation(machine, annotation)
                                   : type_like(machine, current);
  if (!type) machine.unsupported("havoc of a value of this type is not modelled");
  const bool keeps = current.is_bound() && (!annotation.is_bound() || type->admits(current.kind()));
  return machine.choose(type, name.text(), keeps ? current : simplest_value(machine, *type));
}

/// `handled` is unbound for a bare `except`. The prelude's handlers pass an overflow on as a
/// failure.
bool enters_handler(Machine& machine, const Value& exception, const Value& handled) {
  if (handled.is_bound() && !catches(machine, handled, exception)) return false;
  if (machine.frame().routine->is_model()) return true;
  const auto& caught = machine.read<Instance>(exception);
  if (is_exactly(caught.type, exception_type(Error::kRecursionError)) && caught.raised &&
      !caught.raised->deliberate)
    machine.approximate(Approximation::kOver, "CPython's stack may end at another depth");
  return true;
}

/// Where a bool is due, an import may have left an unknown value.
Bool truth_in(Step& step, const Value& value) {
  if (!value.is(Kind::kBool)) require_known(step, value);
  return value.as_bool();
}

Value global_value(Machine& machine, Value held) {
  return held.is(Kind::kInstance) ? resolve_setting(machine, std::move(held)) : std::move(held);
}

/// A contract is applied to a call only where its arguments are known to fit.
bool takes_deferred_arguments(Step& step, const Value& callee) {
  if (callee.is(Kind::kMethod)) return takes_deferred_arguments(step, callee.as<Method>().callee);
  return callee.is(Kind::kFunction) &&
         step.read<Function>(callee).routine->code->contract.post.empty();
}

}  // namespace

const Value& Interpreter::read(const Frame& frame, ir::Operand operand) {
  const Value& value = peek(frame, operand);
  if (value.is(Kind::kDeferred)) [[unlikely]]
    return machine_.undefer_register(operand.index());
  if (value.kind() <= Kind::kOpaque) [[unlikely]]
    refuse_operand(frame, operand);
  return value;
}

void Interpreter::refuse_operand(const Frame& frame, ir::Operand operand) {
  const Value& value = peek(frame, operand);
  if (value.is_bound()) machine_.unsupported("{}", value.as<Opaque>().reason);
  raise_unbound(machine_, frame, operand);
}

[[gnu::noinline]] bool Interpreter::perform(Frame& frame, Observer* observer) {
  const ir::Instruction& instruction = frame.routine->instructions[frame.at];
  bool jumps = false;
  switch (instruction.opcode) {
    case Opcode::kJump:
      jumps = true;
      break;
    case Opcode::kJumpIfTrue:
      jumps = machine_.branch(truth_in(machine_, read(frame, instruction.a)));
      break;
    case Opcode::kJumpIfFalse:
      jumps = !machine_.branch(truth_in(machine_, read(frame, instruction.a)));
      break;
    case Opcode::kJumpIfBound:
      jumps = peek(frame, instruction.a).is_bound();
      break;
    case Opcode::kJumpIfUnbound:
      jumps = !peek(frame, instruction.a).is_bound();
      break;
    case Opcode::kReturn: {
      Value result = instruction.a.is_absent() ? Value() : returned(frame, instruction.a);
      finish_instruction();
      return_from_frame(std::move(result));
      return false;
    }
    case Opcode::kYield:
      yield_from_frame(read(frame, instruction.a));
      return false;
    case Opcode::kRaise:
      begin_raise(frame, instruction);
      return false;
    case Opcode::kReraise:
      raise_object(read(frame, instruction.a),
                   instruction.variant == 0 ? Raising::kAgain : Raising::kPassedIn);
      return false;
    case Opcode::kFail:
      raise_object(execute(frame, instruction), Raising::kByOperation);
      return false;
    case Opcode::kLoopHead:
      begin_round(frame, instruction.index);
      break;
    case Opcode::kLoopBody:
      if (!admit_round(frame, instruction.index)) return false;
      break;
    default: {
      if (observer && run_.policy->traces_operations) observer->before_operation(machine_);
      Value result = execute(frame, instruction);
      if (result.is(Kind::kPending)) return false;
      if (instruction.target != ir::kAbsent)
        frame.registers[instruction.target] = std::move(result);
    }
  }
  if (observer && ir::is_conditional_jump(instruction.opcode)) observer->on_jump(machine_, jumps);
  frame.at = jumps ? instruction.index : frame.at + 1;
  finish_if_begun();
  return true;
}

const Value& Interpreter::returned(const Frame& frame, ir::Operand operand) {
  // The prelude may pass on the end of an iteration.
  return frame.routine->is_model() && !peek(frame, operand).is_bound() ? peek(frame, operand)
                                                                       : read(frame, operand);
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): a table, with one row an opcode
Value Interpreter::execute(Frame& frame, const ir::Instruction& instruction) {
  Machine& step = machine_;
  const auto a = [&]() -> const Value& { return read(frame, instruction.a); };
  const auto b = [&]() -> const Value& { return read(frame, instruction.b); };
  const auto c = [&]() -> const Value& { return read(frame, instruction.c); };
  const auto name = [&] { return frame.routine->names[instruction.index]; };
  // Operands are checked in order, which the arguments of a C++ call would not be.
  const auto both = [&](auto operation) {
    const Value& first = a();
    return operation(first, b());
  };
  using In = const Value&;

  switch (instruction.opcode) {
    case Opcode::kMove:
      return frame.routine->is_model() || peek(frame, instruction.a).is(Kind::kDeferred)
                 ? peek(frame, instruction.a)
                 : a();
    case Opcode::kClear:
      return {};
    case Opcode::kLoadGlobal:
      return global_value(step,
                          load_global(step, frame, instruction.index, instruction.variant != 0));
    case Opcode::kStoreGlobal:
      if (frame.purpose == Frame::Purpose::kImport && is_unknown(step, a()))
        return store_global(step, frame, name(), as_setting(step, frame, name(), a()));
      return store_global(step, frame, name(), a());
    case Opcode::kDeleteGlobal:
      return delete_global(step, frame, name());
    case Opcode::kMakeCell:
      return step.allocate(Kind::kCell, make_rc<Cell>(peek_if_present(frame, instruction.a)));
    case Opcode::kLoadCell:
      return load_cell(frame, instruction.a);
    case Opcode::kStoreCell:
      return step.edit<Cell>(a()).content = peek_if_present(frame, instruction.b);

    case Opcode::kUnary:
      return behaviour_of(a()).unary(step, static_cast<UnaryOp>(instruction.variant), a());
    case Opcode::kBinary:
    case Opcode::kInPlace:
      return both([&](In left, In right) { return arithmetic(step, instruction, left, right); });
    case Opcode::kCompare:
      return both([&](In left, In right) {
        return comparison(step, static_cast<CompareOp>(instruction.variant), left, right);
      });
    case Opcode::kIs:
      return both([&](In left, In right) { return Value(identical(step, left, right)); });
    case Opcode::kContains:
      return both(
          [&](In whole, In item) { return behaviour_of(whole).contains(step, whole, item); });
    case Opcode::kTruth:
      return a().is(Kind::kBool) ? a() : behaviour_of(a()).truth(step, a());
    case Opcode::kNot:
      return !truth_in(step, a());
    case Opcode::kHasType:
      return Bool(has_type(a(), static_cast<ir::Primitive>(instruction.variant)));

    case Opcode::kGetAttribute:
      return a().is(Kind::kModule) ? global_value(step, get_attribute(step, a(), name()))
                                   : get_attribute(step, a(), name());
    case Opcode::kSetAttribute:
      if (peek(frame, instruction.b).is(Kind::kDeferred) && keeps_deferred_value(step, a(), name()))
        return set_attribute(step, a(), name(), peek(frame, instruction.b));
      return both([&](In object, In value) { return set_attribute(step, object, name(), value); });
    case Opcode::kDeleteAttribute:
      return delete_attribute(step, a(), name());
    case Opcode::kGetItem:
      return both([&](In whole, In key) { return get_item(step, whole, key); });
    case Opcode::kSetItem:
      return both([&](In whole, In key) { return set_item(step, whole, key, c()); });
    case Opcode::kDeleteItem:
      return both([&](In whole, In key) { return delete_item(step, whole, key); });

    case Opcode::kMakeSlice:
      return both([&](In start, In stop) { return make_slice(start, stop, c()); });
    case Opcode::kMakeTuple:
      return make_tuple(read_list(frame, instruction));
    case Opcode::kMakeList:
      return make_list(step, Sequence(read_list(frame, instruction)));
    case Opcode::kMakeSet:
      return make_table(step, Kind::kSet);
    case Opcode::kMakeDict:
      return make_table(step, Kind::kDict);
    case Opcode::kAppend:
      return both([&](In list, In item) {
        step.edit<List>(list).items.append(item);
        return Value::none();
      });
    case Opcode::kUnpack:
      return unpack(step, a(), instruction.index);
    case Opcode::kMakeFunction:
      return make_function(step, *frame.code().children[instruction.index], frame.module,
                           read_list(frame, instruction), peek_if_present(frame, instruction.a));

    case Opcode::kIterate:
      return loop_source(step, a());
    case Opcode::kNext:
      return loop_item(step, a(), b().as_int());
    case Opcode::kLoopEnter:
      frame.loops[instruction.index] = {};
      return {};

    case Opcode::kCall:
    case Opcode::kCallCopy:
      return call_listed(frame, instruction, a());
    case Opcode::kCallSpread:
      return both([&](In callee, In positional) {
        return call_spread(step, callee, positional, peek_if_present(frame, instruction.c));
      });
    case Opcode::kRuntime: {
      Value& function = frame.routine->caches[instruction.index].global.builtin;
      if (!function.is_bound()) function = step.prelude_function(name());
      return call_listed(frame, instruction, function);
    }
    case Opcode::kQuantify:
      return quantify(step, static_cast<ir::Quantifier>(instruction.variant), a(), b(), c(),
                      instruction.index == 1);

    case Opcode::kFail:
      return make_exception(step, *find_exception_type(name()),
                            instruction.a.is_absent() ? std::vector<Value>() : std::vector{a()});
    case Opcode::kMatchException:
      return Bool(enters_handler(step, a(), instruction.b.is_absent() ? Value() : b()));
    case Opcode::kImport:
      return import_module(step, name().text());
    case Opcode::kImportFrom:
      return import_from(step, a(), name());

    case Opcode::kHavoc:
      return havoc(step, name(), peek_if_present(frame, instruction.a),
                   peek_if_present(frame, instruction.b));
    case Opcode::kAssume:
      step.assume(truth_in(step, a()));  // on import, an input of the top level is unknown
      return {};
    case Opcode::kUnsupported:
      step.unsupported("{}", name().text());
    default:
      step.end({.kind = Ending::Kind::kHalt});
  }
}

const Value& Interpreter::load_cell(const Frame& frame, ir::Operand cell) {
  const Value& content = machine_.read<Cell>(read(frame, cell)).content;
  if (!content.is_bound()) raise_unbound(machine_, frame, cell);
  return content;
}

std::vector<Value> Interpreter::read_list(const Frame& frame, const ir::Instruction& instruction) {
  std::vector<Value> values;
  if (instruction.list == ir::kAbsent) return values;
  const std::vector<ir::Operand>& operands = frame.code().lists[instruction.list].operands;
  values.reserve(operands.size());
  for (const ir::Operand operand : operands) values.push_back(read(frame, operand));
  return values;
}

Value Interpreter::call_listed(const Frame& frame, const ir::Instruction& instruction,
                               const Value& callee) {
  if (instruction.list == ir::kAbsent) return machine_.call(callee, {});
  const ir::OperandList& list = frame.code().lists[instruction.list];
  const std::size_t positional = list.operands.size() - list.keywords.size();
  const auto argument = [&](std::size_t at) -> const Value& {
    const Value& value = peek(frame, list.operands[at]);
    const bool is_passed_on =
        instruction.opcode == Opcode::kCallCopy ||
        (value.is(Kind::kDeferred) && takes_deferred_arguments(machine_, callee));
    return is_passed_on ? value : read(frame, list.operands[at]);
  };
  arguments_.clear();
  const Method* method = callee.is(Kind::kMethod) ? &callee.as<Method>() : nullptr;
  if (method) arguments_.push_back(method->self);
  for (std::size_t at = 0; at < positional; ++at) {
    const Value& value = peek(frame, list.operands[at]);
    arguments_.push_back(value.is_mark() ? argument(at) : value);
  }
  std::vector<Keyword> keywords;
  for (std::size_t at = 0; at < list.keywords.size(); ++at) {
    keywords.push_back({frame.routine->names[list.keywords[at]], argument(positional + at)});
  }
  Value result = machine_.call(method ? method->callee : callee, arguments_, keywords);
  arguments_.clear();  // a lingering copy would make the next write to a sequence copy it
  return result;
}

[[gnu::noinline]] void Interpreter::begin_round(Frame& frame, std::size_t loop) {
  count_step();
  if (Verifier* verifier = run_.policy->verifier) verifier->on_loop_head(machine_, loop);
  LoopProgress& progress = frame.loops[loop];
  const std::uint32_t forks = run_.state->forks;
  if (progress.has_begun && progress.rounds.forks_before != forks) ++progress.rounds.counted;
  progress.rounds.forks_before = forks;
  progress.has_begun = true;
}

[[gnu::noinline]] bool Interpreter::admit_round(const Frame& frame, std::size_t loop) {
  const Bounds& bounds = run_.policy->bounds;
  const Rounds& rounds = frame.loops[loop].rounds;
  if (has_forked(rounds) && !frame.loops[loop].is_abstract &&
      rounds.counted >= (frame.routine->is_project() ? bounds.unroll : bounds.prelude_unroll)) {
    // A search cuts most of its paths here, and an exception would take longer than they do.
    stop(machine_.rewind_for_cut("after " + counted(rounds.counted, "round")));
    return false;
  }
  return true;
}

}  // namespace everypath
