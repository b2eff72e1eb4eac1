#pragma once

#include "ir/instruction.h"
#include "machine/frame.h"
#include "model/heap.h"

namespace everypath {

/// Executes the commonest instructions where their operands are small constants and plain vectors,
/// and they cannot fail. Otherwise it changes nothing, and gives false. It leaves `Frame::at`
/// alone.
bool execute_quickly(Frame& frame, const ir::Instruction& instruction, Heap& heap);

}  // namespace everypath
