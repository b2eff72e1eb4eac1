#include "machine/frame.h"

#include <algorithm>

namespace everypath {

Frame::Frame(const Routine& running, Value its_module)
    : routine(&running), module(std::move(its_module)) {
  if (!running.is_prepared) [[unlikely]]
    running.prepare();
  registers.resize(running.code->register_count);
  loops.resize(running.code->loops.size());
}

void Frame::for_each_value(ValueVisitor visit) const {
  visit(module);
  visit(subject);
  visit(at_end);
  std::ranges::for_each(registers, visit);
}

Rc<Frame> make_frame(const Routine& routine, const Value& module) {
  if (!routine.spare_frame) return make_rc<Frame>(routine, module);
  routine.spare_frame->module = module;
  return std::move(routine.spare_frame);
}

void recycle(Rc<Frame> frame) {
  if (frame->is_shared() || frame->routine->spare_frame) return;
  for (Value& held : frame->registers) held = {};
  for (LoopProgress& loop : frame->loops) loop = {};
  frame->at = 0;
  frame->is_new = true;
  frame->recursion = {};
  frame->serial = 0;
  const Routine& routine = *frame->routine;
  routine.spare_frame = std::move(frame);
}

Value value_of(Step& step, const Frame& frame, const ir::Variable& variable) {
  const Value& held = frame.registers[variable.slot];
  // A parameter moves into its cell only once the frame has begun to run.
  if (!variable.in_cell || !held.is(Kind::kCell)) return held;
  const bool is_of_prelude = (held.ref() & Step::kPreludeBit) != 0;
  const Value taint = is_of_prelude ? Value() : step.heap().at(held.ref()).taint;
  return taint.is_bound() ? taint : step.read<Cell>(held).content;
}

}  // namespace everypath
