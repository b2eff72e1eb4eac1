// The instruction cycle. It tries the quick way first, and the general one where that declines.

#include <cstddef>
#include <cstdint>
#include <utility>

#include "machine/calls/recursion_limit.h"
#include "machine/interpreter.h"
#include "machine/quick/calls.h"
#include "machine/quick/containers.h"
#include "machine/quick/names.h"
#include "machine/quick/operators.h"

namespace everypath {
namespace {

using ir::Opcode;

bool is_branch(Opcode opcode) {
  return opcode == Opcode::kJumpIfTrue || opcode == Opcode::kJumpIfFalse;
}

void jump_if(quick::Operands& in, bool jumps, Machine& machine, Observer* observer) {
  if (observer) {
    in.tell_frame();
    observer->on_jump(machine, jumps);
  }
  jumps ? in.jump() : in.advance();
}

/// False unless the condition is a constant.
bool branch(quick::Operands& in, Machine& machine, Observer* observer) {
  const bool holds = quick::is_true(in.a());
  if (!holds && !quick::is_false(in.a())) return false;
  jump_if(in, holds == (in.instruction().opcode == Opcode::kJumpIfTrue), machine, observer);
  return true;
}

/// A test mostly leads to a branch. To look for that here spares two indirect jumps.
void go_on_from_test(quick::Operands& in, Machine& machine, Observer* observer) {
  in.advance();
  if (in.instruction().starts_statement) return;
  if (in.instruction().opcode == Opcode::kTruth && in.a().is(Kind::kBool) && in.give(in.a()))
    in.advance();
  if (is_branch(in.instruction().opcode) && !in.instruction().starts_statement)
    branch(in, machine, observer);
}

}  // namespace

bool Interpreter::enter_quickly(Rc<Frame> entering) {
  State& state = *run_.state;
  entering->stand_on(state.frame.get());
  if (exceeds_recursion_limit(machine_, *entering)) return false;
  entering->caller = std::move(state.frame);
  state.frame = std::move(entering);
  check_entry();
  return true;
}

bool Interpreter::return_quickly(Frame& frame, Value result) {
  if (frame.purpose != Frame::Purpose::kCall || !frame.caller || result.is_mark()) return false;
  State& state = *run_.state;
  recycle(std::exchange(state.frame, std::move(frame.caller)));
  state.frame.edit();
  complete(std::move(result));
  return true;
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): a table, with one row an opcode
[[gnu::flatten]] void Interpreter::run_frame() {
  State& state = *run_.state;
  Frame& frame = *state.frame;
  const Policy& policy = *run_.policy;
  const bool is_watched =
      frame.routine->is_project() || (policy.traces_all_code && !frame.routine->is_model());
  Observer* const observer = is_watched ? policy.observer : nullptr;
  // What the observer must see, and what goes to the prelude's heap, takes the general way.
  const bool is_general = (observer && policy.traces_operations) || run_.loads_prelude;
  while (resumed_ || is_general) {
    if (observer && !resumed_ && frame.routine->instructions[frame.at].starts_statement)
      observer->before_statement(machine_);
    if (!perform(frame, observer)) return;
  }
  quick::Operands in(machine_, frame);
  while (true) {
    const ir::Instruction& instruction = in.instruction();
    if (observer && instruction.starts_statement) {
      in.tell_frame();
      observer->before_statement(machine_);
    }
    bool is_done = false;
    bool is_tested = false;
    // clang-format off
    switch (instruction.opcode) {
      case Opcode::kMove: is_done = quick::move(in); break;
      case Opcode::kClear: is_done = in.give({}); break;
      case Opcode::kLoadGlobal: is_done = quick::load_global(in, state.builtins); break;
      case Opcode::kLoadCell: is_done = quick::load_cell(in); break;
      case Opcode::kSetAttribute: is_done = quick::set_attribute(in); break;
      case Opcode::kTruth: is_tested = quick::truth(in); break;
      case Opcode::kNot: is_tested = quick::negation(in); break;
      case Opcode::kBinary:
      case Opcode::kInPlace: is_done = quick::binary(in); break;
      case Opcode::kCompare: is_tested = quick::comparison(in); break;
      case Opcode::kIs: is_tested = quick::identity(in); break;
      case Opcode::kContains: is_tested = quick::contains(in); break;
      case Opcode::kGetItem: is_done = quick::get_item(in); break;
      case Opcode::kSetItem: is_done = quick::set_item(in); break;
      case Opcode::kMakeSlice: is_done = quick::make_slice(in); break;
      case Opcode::kMakeTuple: is_done = quick::make_display(in, Kind::kTuple); break;
      case Opcode::kMakeList: is_done = quick::make_display(in, Kind::kList); break;
      case Opcode::kAppend: is_done = quick::append(in, in.a(), in.b()); break;
      case Opcode::kUnpack: is_done = quick::unpack(in); break;
      case Opcode::kIterate: is_done = quick::iterate(in); break;
      case Opcode::kJumpIfBound: jump_if(in, in.a().is_bound(), machine_, observer); continue;
      case Opcode::kJumpIfUnbound: jump_if(in, !in.a().is_bound(), machine_, observer); continue;
      // clang-format on
      case Opcode::kJumpIfTrue:
      case Opcode::kJumpIfFalse:
        if (branch(in, machine_, observer)) continue;
        break;
      case Opcode::kLoopEnter:
        frame.loops[instruction.index] = {};
        is_done = true;
        break;
      case Opcode::kJump:
        in.jump();
        if (in.instruction().opcode != Opcode::kLoopHead || in.instruction().starts_statement)
          continue;
        [[fallthrough]];
      case Opcode::kLoopHead:
        in.tell_frame();
        begin_round(frame, in.instruction().index);
        finish_if_begun();
        in.look_again();
        is_done = true;
        break;
      case Opcode::kLoopBody:
        is_done = !has_forked(frame.loops[instruction.index].rounds);
        break;
      case Opcode::kNext:
        is_done = quick::next(in);
        // A round that no bound can cut needs the next three instructions only to count its item.
        if (is_done && frame.registers[instruction.target].is_bound() &&
            !has_forked(frame.loops[(&instruction + 2)->index].rounds)) {
          frame.registers[instruction.b.index()] = Int(in.b().small_int() + 1);
          in.advance();
          jump_if(in, false, machine_, observer);
          in.advance();
        }
        break;
      case Opcode::kGetAttribute: {
        const Value* getter = nullptr;
        is_done = quick::get_attribute(in, getter);
        if (!getter) break;
        in.tell_frame();
        Rc<Frame> entering = quick::frame_for_call(in, *getter, &in.a(), {});
        if (entering && enter_quickly(std::move(entering))) return;
        break;
      }
      case Opcode::kCall:
      case Opcode::kRuntime: {
        in.tell_frame();
        Rc<Frame> entering;
        const bool is_written = instruction.opcode == Opcode::kCall;
        is_done = quick::call(in, is_written ? in.a() : in.caches().global.builtin, entering);
        if (entering && enter_quickly(std::move(entering))) return;
        break;
      }
      case Opcode::kReturn:
        in.tell_frame();
        if (!instruction.a.is_absent() && return_quickly(frame, in.a())) return;
        break;
      default:
        break;
    }
    if (is_done) {
      in.advance();
    } else if (is_tested) {
      go_on_from_test(in, machine_, observer);
    } else {
      in.tell_frame();
      if (!perform(frame, observer)) return;
      in.look_again();
    }
  }
}

}  // namespace everypath
