#pragma once

#include <vector>

#include "ir/code.h"
#include "ir/instruction.h"

namespace everypath::ir {

/// For each register, whether some run from `address` on may read it before writing it. Runs go
/// through handlers too, and a loop's head reads what its invariants name.
std::vector<bool> live_registers(const Code& code, Address address);

}  // namespace everypath::ir
