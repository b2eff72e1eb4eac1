#pragma once

#include <string>
#include <vector>

#include "result/common.h"

namespace everypath::result {

/// The result of `run`: one concrete run.
struct Run {
  Subject subject;
  Ending ending;
  Bindings store;              // the variables at the end, as literals
  Bindings changed_arguments;  // arguments that the run mutated, with their literals afterwards
  std::string output;          // what the program printed
  /// Why CPython might run it otherwise. No verdict of `check` rests on such a run.
  std::vector<std::string> caveats;
};

}  // namespace everypath::result
