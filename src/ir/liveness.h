#pragma once

#include <cstdint>
#include <vector>

#include "ir/code.h"
#include "ir/instruction.h"

namespace everypath::ir {

/// The most that later instructions may do with what a register holds.
enum class Use : std::uint8_t {
  kNone,
  kData,
  kSteering,  // it goes into an index, a slice, or the guard or the items of a loop
};

/// For each address, the use of each register by the runs from there on.
std::vector<std::vector<Use>> uses_of_registers(const Code& code);

/// For each register, whether some run from `address` on may read it before writing it. Runs go
/// through handlers too, and a loop's head reads what its invariants name.
std::vector<bool> live_registers(const Code& code, Address address);

}  // namespace everypath::ir
