#pragma once

#include <cstdint>
#include <string>

#include "machine/routine.h"
#include "model/step.h"
#include "model/value.h"

namespace everypath {

/// How a path ends.
struct Ending {
  enum class Kind : std::uint8_t {
    kReturn,
    kNormal,       // top-level code ran to its end
    kException,    // that nothing caught
    kHalt,         // as after a round of a loop that an invariant stands for
    kViolation,    // of a contract or an invariant. No handler sees it
    kExcluded,     // by an assumption
    kInfeasible,   // no input takes the path after all
    kCut,          // at a bound. The state can run on under a wider one
    kUnsupported,  // at something that is not modelled
  };

  Kind kind = Kind::kHalt;
  Value value;  // what was returned or raised
  Location where;
  std::string message;                             // unless it returned or raised
  Obligation broken = Obligation::kPostcondition;  // of a violation
  std::string remark;        // of a violation: when it happened, such as "on entry"
  bool lacks_input = false;  // of an exclusion: the constructor of an input has refused

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
};

}  // namespace everypath
