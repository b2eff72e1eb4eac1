#pragma once

#include <cstdint>

#include "analysis/subject/subject.h"
#include "analysis/subject/trial.h"

namespace everypath {

/// Who is meant to call a function.
enum class Exposure : std::uint8_t {
  kHidden,   // by its name, its module's, or an `__all__`
  kHelper,   // its package calls it, and does not advertise it
  kOffered,  // it is advertised to users, or nobody else is there to call it
  kScript,   // a lone module that says nothing of its users
};

/// A method is offered with its class, or with the class of the trial's object. Runs inside a look
/// at a state.
Exposure exposure_of(Machine& machine, const Subject& subject, const Trial& trial);

}  // namespace everypath
