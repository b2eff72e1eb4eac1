#pragma once

#include "ir/instruction.h"

namespace everypath::ir {

/// Whether the instruction's `index` is an address.
constexpr bool is_jump(Opcode opcode) {
  return opcode == Opcode::kJump || opcode == Opcode::kJumpIfTrue ||
         opcode == Opcode::kJumpIfFalse || opcode == Opcode::kJumpIfBound ||
         opcode == Opcode::kJumpIfUnbound;
}

constexpr bool is_conditional_jump(Opcode opcode) {
  return is_jump(opcode) && opcode != Opcode::kJump;
}

/// Whether the next instruction can follow it.
constexpr bool falls_through(Opcode opcode) {
  switch (opcode) {
    case Opcode::kJump:
    case Opcode::kReturn:
    case Opcode::kRaise:
    case Opcode::kReraise:
    case Opcode::kFail:
    case Opcode::kHalt:
    case Opcode::kUnsupported:
      return false;
    default:
      return true;
  }
}

}  // namespace everypath::ir
