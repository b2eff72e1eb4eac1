#pragma once

#include <string>

#include "machine/routine.h"

namespace everypath {

/// Thrown where an analysis cannot begin, or cannot read what it needs out of a state.
struct NotModelled {
  std::string what;
  Location where;
};

}  // namespace everypath
