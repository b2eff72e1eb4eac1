#include "machine/interpreter.h"

#include <utility>

#include "machine/calls/recursion_limit.h"
#include "machine/importing/imports.h"
#include "machine/importing/recovery.h"
#include "machine/lifetimes/dropped_generators.h"
#include "machine/lifetimes/garbage.h"
#include "machine/lifetimes/lifetimes.h"
#include "model/errors/exceptions.h"
#include "model/numbers/index_objects.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "support/plural.h"

namespace everypath {
namespace {

bool is_users_generator(Step& step, const Value& value) {
  if (!value.is(Kind::kGenerator) && !value.is(Kind::kCoroutine) &&
      !value.is(Kind::kAsyncGenerator))
    return false;
  const Frame* frame = suspended_frame(step.read<Generator>(value));
  if (!frame) return false;
  // A decorator of the prelude may have put a generator of its own around it.
  if (!frame->routine->is_model()) return true;
  const Step::Descent descent(step);
  return !descent.is_too_deep() && !frame->registers.empty() &&
         is_users_generator(step, frame->registers[0]);
}

/// The nearest frame below `frame` that runs the same routine, or null.
const Frame* outer_activation(const Frame& frame) {
  const Frame* outer = frame.caller.get();
  while (outer && outer->routine != frame.routine) outer = outer->caller.get();
  return outer;
}

}  // namespace

Ending Interpreter::run(Action first) {
  State& state = *run_.state;
  if (state.frame) state.frame.edit();
  if (state.replay) {
    machine_.begin_replay();
    resumed_ = true;
  }
  while (!ending_) {
    try {
      if (run_.entering) {
        enter_frame();
      } else if (!state.frame) {
        start(first);
      } else if (state.frame->is_new) {
        check_entry();
      } else {
        run_frame();
      }
    } catch (Machine::Raised& raised) {
      run_.entering = {};
      raise_object(std::move(raised.exception), Raising::kByOperation);
    } catch (Ending& ending) {
      run_.entering = {};
      stop(std::move(ending));
    } catch (const IndexWanted&) {
      run_.entering = {};
      stop({.kind = Ending::Kind::kUnsupported,
            .where = machine_.location(),
            .message = "an object with __index__ is not modelled as an index here"});
    } catch (const LimitReached&) {
      // Halfway through a replay, the path would still cover that of the state it split from.
      if (run_.journal && run_.journal->replay) state.path = run_.journal->replayed_path;
      throw;
    }
  }
  if (run_.policy->drains_generator) {
    refuse_dropped_generators(state, *ending_);
    refuse_overdue_callbacks(machine_, *ending_);
  }
  return std::move(*ending_);
}

[[gnu::noinline]] void Interpreter::finish_instruction() {
  machine_.commit();
  resumed_ = false;
}

void Interpreter::start(Action first) {
  Value result = first();
  if (result.is(Kind::kPending)) return;
  finish_instruction();
  finish(std::move(result));
}

void Interpreter::enter_frame() {
  finish_instruction();
  State& state = *run_.state;
  Rc<Frame> entering = std::exchange(run_.entering, {});
  Frame& frame = entering.edit();
  frame.stand_on(state.frame.get());
  frame.caller = std::move(state.frame);
  state.frame = std::move(entering);

  const Value message = std::exchange(run_.message, {});
  const bool is_thrown = std::exchange(run_.message_is_thrown, false);
  if (exceeds_recursion_limit(machine_, frame)) {
    pop_frame();
    machine_.raise(Error::kRecursionError, "maximum recursion depth exceeded");
  } else if (is_thrown) {
    raise_object(message, Raising::kThrown);
  } else if (message.is_bound()) {
    complete(message);
  }
}

void Interpreter::check_entry() {
  State& state = *run_.state;
  Frame& frame = *state.frame;
  const Policy& policy = *run_.policy;
  frame.recursion = {.forks_before = state.forks};
  if (const Frame* outer = state.forks > 0 ? outer_activation(frame) : nullptr) {
    const Rounds& before = outer->recursion;
    frame.recursion.counted = before.counted + (before.forks_before != state.forks ? 1 : 0);
  }
  if (policy.verifier) {
    if (std::optional<Value> result = policy.verifier->on_entry(machine_)) {
      finish_instruction();
      return_from_frame(std::move(*result));
      return;
    }
  }
  const Bounds& bounds = policy.bounds;
  if (frame.recursion.counted > 0 &&
      frame.recursion.counted >=
          (frame.routine->is_project() ? bounds.unroll : bounds.prelude_unroll)) {
    machine_.cut("after " + counted(frame.recursion.counted, "round") + " of recursion");
  }
  count_step();
  finish_instruction();
  frame.serial = state.steps;
  frame.is_new = false;
}

void Interpreter::count_step() {
  State& state = *run_.state;
  if (state.steps >= run_.policy->bounds.steps) {
    machine_.cut(fmt::format("after {} steps", state.steps));
  }
  ++state.steps;
  ++machine_.work_;
  machine_.budget_.tick();
  if (state.heap.wants_sweep() && run_.policy->collects_garbage && !run_.outer && !run_.journal) {
    collect_garbage(state);
  }
}

void Interpreter::complete(Value result) {
  Frame* frame = run_.state->frame.get();
  if (!frame) {
    finish(std::move(result));
    return;
  }
  const ir::Instruction& instruction = frame->instruction();
  if (instruction.opcode == ir::Opcode::kRaise) {
    raise_statement(*frame, instruction, std::move(result));
    return;
  }
  if (instruction.target != ir::kAbsent) frame->registers[instruction.target] = std::move(result);
  ++frame->at;
}

void Interpreter::pop_frame() {
  State& state = *run_.state;
  if (state.frame->purpose == Frame::Purpose::kGenerate) {
    machine_.edit<Generator>(state.frame->subject).phase = Generator::Phase::kFinished;
    run_.has_written = false;
  }
  state.frame = std::exchange(state.frame->caller, {});
  if (state.frame) state.frame.edit();
}

void Interpreter::return_from_frame(Value result) {
  const Rc<Frame> frame = run_.state->frame;
  if (frame->purpose == Frame::Purpose::kCall && !frame->caller) {
    finish(std::move(result));
    return;
  }
  pop_frame();
  switch (frame->purpose) {
    case Frame::Purpose::kCall:
      break;
    case Frame::Purpose::kInitialize:
      if (!result.is_none()) {
        machine_.raise(Error::kTypeError, "__init__() should return None, not '{}'",
                       type_name(machine_, result));
      }
      result = frame->subject;
      break;
    case Frame::Purpose::kGenerate:
      machine_.edit<Generator>(frame->subject).returned = std::exchange(result, frame->at_end);
      run_.has_written = false;
      break;
    case Frame::Purpose::kImport:
      finish_import(machine_, *frame);
      finish_instruction();
      return;
  }
  complete(std::move(result));
}

void Interpreter::yield_from_frame(Value item) {
  State& state = *run_.state;
  Rc<Frame> frame = std::move(state.frame);
  state.frame = std::exchange(frame->caller, {});
  if (state.frame) state.frame.edit();
  // Anything can happen before it goes on, so to a proof its loops are entered anew then.
  for (LoopProgress& loop : frame->loops) {
    loop.memo = {};
    loop.is_abstract = false;
  }
  if (has_cleanup(*frame)) state.may_owe_cleanup = true;
  auto& generator = machine_.edit<Generator>(frame->subject);
  generator.phase = Generator::Phase::kSuspended;
  generator.suspension = make_rc<SuspendedFrame>(std::move(frame));
  finish_instruction();
  complete(std::move(item));
}

[[gnu::noinline]] void Interpreter::finish(Value result) {
  if (run_.policy->drains_generator && is_users_generator(machine_, result)) {
    run_.state->frame = {};
    machine_.hand_over(result.is(Kind::kGenerator) ? Name("runtime.entry.drain")
                                                   : Name("runtime.event_loop.complete"),
                       {result});
    return;
  }
  const bool is_normal = !result.is_bound() && run_.state->frame &&
                         run_.state->frame->code().kind == ir::Code::Kind::kModule;
  ending_ = Ending{.kind = is_normal ? Ending::Kind::kNormal : Ending::Kind::kReturn,
                   .value = std::move(result),
                   .where = machine_.location()};
}

void Interpreter::stop(Ending ending) {
  if (recover_import(machine_, ending)) {
    run_.journal.reset();
    finish_instruction();
    return;
  }
  if (!ending.is(Ending::Kind::kCut)) finish_instruction();
  ending_ = std::move(ending);
}

}  // namespace everypath
