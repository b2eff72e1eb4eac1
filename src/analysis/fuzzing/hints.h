#pragma once

#include <vector>

#include "analysis/fuzzing/dictionary.h"
#include "machine/machine.h"

namespace everypath::fuzzing {

/// Notes what the current instruction compares, looks up or searches for.
void read_hints(Machine& machine, Dictionary& dictionary, std::vector<Hint>& hints);

}  // namespace everypath::fuzzing
