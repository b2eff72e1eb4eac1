#pragma once

#include <optional>
#include <set>
#include <string>

#include "analysis/diff/function_pair.h"

namespace everypath {

/// Tries to prove two functions equivalent by showing that their loops run in step: whenever one
/// goes another round, so does the other. Gives what the proof assumes, or nothing if it fails.
std::optional<std::set<std::string>> prove_in_lockstep(Session& session, const FunctionPair& pair);

}  // namespace everypath
