// How an exception is raised, chained to the one being handled, and carried to its handler.

#include "machine/raising.h"

#include <optional>
#include <utility>

#include "machine/calls/calls.h"
#include "machine/importing/imports.h"
#include "machine/interpreter.h"
#include "machine/reflection/frame_object.h"
#include "model/classes/construction.h"
#include "model/errors/exceptions.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

/// A method in C refuses an object of another class. Its model only misses its own attributes
/// there.
Value as_leaving_model(Machine& machine, const Frame& frame, Value exception) {
  const ir::Code& code = frame.code();
  if (frame.is_new || frame.instruction().opcode != ir::Opcode::kGetAttribute ||
      code.parameters.empty() || code.parameters.front().name != "self")
    return exception;
  const std::string owner = code.qualified_name.substr(0, code.qualified_name.find('.'));
  const ir::Instruction& instruction = frame.instruction();
  if (!instruction.a.is_register() || instruction.a.index() != 0 ||
      !code.names[instruction.index].starts_with(fmt::format("_{}__", owner)) ||
      !frame.registers[0].is_bound() ||
      !catches(machine, Value(exception_type(Error::kAttributeError)), exception))
    return exception;
  return make_exception(
      machine, exception_type(Error::kTypeError),
      {make_str(fmt::format("descriptor '{}' for '{}' objects doesn't apply to a '{}' object",
                            code.name, owner, type_name(machine, frame.registers[0])))});
}

/// What the `except` or `finally` block that the frame is in deals with, or unbound.
Value handled_in(const Frame& frame) {
  const ir::Register handling = frame.site().handling;
  return handling != ir::kAbsent && frame.registers[handling].is(Kind::kInstance)
             ? frame.registers[handling]
             : Value();
}

bool is_exception(Step& step, const Value& value) {
  return value.is(Kind::kInstance) && is_exception_class(step, class_of(step, value));
}

bool is_frozen(const Value& exception) { return (exception.ref() & Step::kPreludeBit) != 0; }

/// Past all checks, since even an exception that has become unknown travels on.
Instance& edit_exception(Machine& machine, const Value& exception) {
  return static_cast<Instance&>(machine.heap().edit(exception.ref()));
}

Value kept_in(Machine& machine, const Value& exception, Name key) {
  if (is_frozen(exception)) return Value::none();
  const Value* kept =
      static_cast<const Instance&>(machine.heap().at(exception.ref())).attributes.find(key);
  return kept ? *kept : Value::none();
}

void set_context(Machine& machine, const Value& exception, const Value& context) {
  if (!context.is_bound() || same(exception, context)) return;
  // No cycle may come of it. The walk is bounded, since a program may have made one itself.
  Value link = context;
  for (Ref left = machine.heap().extent(); left > 0 && !link.is_none(); --left) {
    const Value next = kept_in(machine, link, kContextKey);
    if (same(next, exception)) {
      edit_exception(machine, link).attributes.set(kContextKey, Value::none());
      break;
    }
    link = next;
  }
  edit_exception(machine, exception).attributes.set(kContextKey, context);
}

/// `left` is null unless the exception is about to leave the frame.
void add_to_traceback(Machine& machine, const Value& exception, const Frame& frame,
                      Rc<const Frame> left) {
  if (frame.routine->is_model() || is_frozen(exception)) return;
  Attributes entry;
  entry.set("tb_frame", frame_object(frame, std::move(left)));
  entry.set("tb_lasti", last_instruction(frame));
  entry.set("tb_lineno", Int(frame.site().span.line));
  entry.set("tb_next", kept_in(machine, exception, kTracebackKey));
  Value traceback = make_instance(machine, Value(traceback_type()), std::move(entry));
  edit_exception(machine, exception).attributes.set(kTracebackKey, std::move(traceback));
}

RaiseSite site_in_project(const Machine& machine, bool is_by_statement) {
  const Frame* user = machine.user_frame();
  if (!user) return {};
  return {user->routine, user->site().span, is_by_statement && user == &machine.frame()};
}

}  // namespace

Value handled_exception(Machine& machine) {
  const Frame* handler = machine.find_frame([](const Frame& frame) {
    return (frame.module.ref() & Step::kPreludeBit) == 0 && handled_in(frame).is_bound();
  });
  return handler ? handled_in(*handler) : Value();
}

Value handled_by_caller(Machine& machine) {
  const Frame* caller = machine.find_frame(
      [](const Frame& frame) { return (frame.module.ref() & Step::kPreludeBit) == 0; });
  return caller ? handled_in(*caller) : Value();
}

void Interpreter::begin_raise(const Frame& frame, const ir::Instruction& instruction) {
  if (instruction.a.is_absent()) {
    const Frame* handler =
        machine_.find_frame([](const Frame& each) { return handled_in(each).is_bound(); });
    if (!handler && !machine_.knows_callers())
      machine_.unsupported("raising a caller's exception again is not modelled here");
    if (!handler) machine_.raise(Error::kRuntimeError, "No active exception to reraise");
    return raise_object(handled_in(*handler), Raising::kAgain);
  }
  Value raised = read(frame, instruction.a);
  if (is_exception_class(machine_, raised)) raised = machine_.call(raised, {});
  if (!raised.is(Kind::kPending)) raise_statement(frame, instruction, std::move(raised));
}

[[gnu::noinline]] void Interpreter::raise_statement(const Frame& frame,
                                                    const ir::Instruction& instruction,
                                                    Value exception) {
  if (!is_exception(machine_, exception)) {
    machine_.raise(Error::kTypeError, "exceptions must derive from BaseException");
  }
  if (!instruction.b.is_absent()) {
    Value cause = read(frame, instruction.b);
    if (!cause.is_none() && !is_exception(machine_, cause))
      machine_.raise(Error::kTypeError, "exception causes must derive from BaseException");
    machine_.edit<Instance>(exception).attributes.set("__cause__", std::move(cause));
    machine_.edit<Instance>(exception).attributes.erase("__suppress_context__");
  }
  raise_object(std::move(exception), Raising::kByStatement);
}

void Interpreter::raise_object(Value exception, Raising how) {
  finish_instruction();
  const Frame* top = run_.state->frame.get();
  // What is thrown at a generator goes to its delegate first.
  const bool is_delegated =
      how == Raising::kThrown && !top->is_new && !top->instruction().b.is_absent();
  if (!is_frozen(exception)) {
    if (!static_cast<const Instance&>(machine_.heap().at(exception.ref())).raised)
      edit_exception(machine_, exception).raised =
          site_in_project(machine_, how == Raising::kByStatement);
    if (how == Raising::kByStatement || how == Raising::kByOperation) {
      set_context(machine_, exception, handled_exception(machine_));
    } else if (how != Raising::kAgain && !is_delegated) {
      set_context(machine_, exception, handled_in(*top));
    }
  }
  unwind(std::move(exception), how == Raising::kAgain || is_delegated);
}

/// What ends an iteration must not pass for the end of the generator that it escapes from.
Value Interpreter::as_leaving_generator(const Value& generator, Value exception) {
  const auto is_a = [&](const Type& type) { return catches(machine_, Value(type), exception); };
  const bool is_stop = is_a(exception_type(Error::kStopIteration));
  if (!is_stop &&
      !(generator.is(Kind::kAsyncGenerator) && is_a(*find_exception_type("StopAsyncIteration"))))
    return exception;
  Value error =
      make_exception(machine_, exception_type(Error::kRuntimeError),
                     {make_str(fmt::format("{} raised {}", noun_for(generator),
                                           is_stop ? "StopIteration" : "StopAsyncIteration"))});
  Instance& made = edit_exception(machine_, error);
  made.attributes.set("__cause__", exception);
  made.attributes.set(kContextKey, exception);
  made.raised = site_in_project(machine_, /*is_by_statement=*/false);
  return error;
}

void Interpreter::unwind(Value exception, bool is_frame_listed) {
  State& state = *run_.state;
  while (state.frame) {
    Frame& frame = *state.frame;
    const ir::Site& site = frame.site();
    const bool is_caught = site.handler != ir::kAbsent && !frame.is_new;
    if (!std::exchange(is_frame_listed, false))
      add_to_traceback(machine_, exception, frame,
                       is_caught || !frame.caller ? Rc<Frame>() : state.frame);
    if (is_caught) {
      frame.registers[site.caught] = std::move(exception);
      frame.at = site.handler;
      return finish_instruction();
    }
    if (frame.purpose == Frame::Purpose::kGenerate)
      exception = as_leaving_generator(frame.subject, std::move(exception));
    if (frame.routine->is_model())
      exception = as_leaving_model(machine_, frame, std::move(exception));
    if (!frame.caller) break;
    const Rc<Frame> left = state.frame;
    pop_frame();
    if (left->purpose == Frame::Purpose::kImport && abandon_import(machine_, *left, exception))
      return finish_instruction();
  }
  finish_instruction();
  const std::optional<RaiseSite>& raised = machine_.read<Instance>(exception).raised;
  const Location where =
      raised && raised->routine ? Location{raised->routine->code, raised->span} : Location{};
  stop({.kind = Ending::Kind::kException, .value = std::move(exception), .where = where});
}

}  // namespace everypath
