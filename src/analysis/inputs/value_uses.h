#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir/code.h"

/// What code does with the result of one of its instructions.
namespace everypath {

std::optional<std::string> constant_text(const ir::Code& code, ir::Operand operand);

/// The instructions that read the result of the one at `source`. Nothing if they are not known,
/// since it goes into a variable or outlives a jump.
std::optional<std::vector<ir::Address>> readers_of(const ir::Code& code, ir::Address source);

/// The call of the result of the instruction at `source`, if nothing else is done with it.
std::optional<ir::Address> only_call_of(const ir::Code& code, ir::Address source);

/// Whether the instruction at `reader` does no more than read or copy the dict from `source`.
bool only_reads_dict(const ir::Code& code, ir::Address source, ir::Address reader);

}  // namespace everypath
