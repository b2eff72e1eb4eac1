#pragma once

#include "analysis/fuzzing/dictionary.h"
#include "machine/machine.h"

namespace everypath::fuzzing {

/// Notes what the current instruction compares, looks up or searches for.
void read_hints(Machine& machine, Dictionary& dictionary, Hints& hints);

}  // namespace everypath::fuzzing
