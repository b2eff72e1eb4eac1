#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "machine/machine.h"

namespace everypath {

/// Past so many rounds and calls, the top-level statement that is running is skipped.
inline constexpr std::uint64_t kStepsOfAnImport = 10'000'000;

/// Stands in the reason of each unknown value that a recovery has made.
inline constexpr std::string_view kOnImport = ", on import at ";
/// Under this name a path remembers the reason for the last recovery.
inline constexpr std::string_view kLastGap = "import.last_gap";

/// Lets an import go on after what is not modelled, and gives whether it does.
///
/// The instruction gives an unknown value. Where that would not tell what runs next, as at a branch
/// or under a handler, its function is given up and the call gives one. At the top level of the
/// module, the rest of the statement is skipped.
bool recover_import(Machine& machine, const Ending& ending);

/// What a path assumes of each top-level statement that was skipped since it ran too long.
std::vector<std::string> overrun_assumptions(const State& state);

}  // namespace everypath
