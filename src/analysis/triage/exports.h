#pragma once

#include "analysis/subject/subject.h"
#include "analysis/subject/trial.h"

namespace everypath {

/// Whether the package offers the subject to its users, as far as names and `__all__` tell. A
/// method is offered with its class, or with the class of the trial's object. Runs inside a look at
/// a state.
bool is_exported(Machine& machine, const Subject& subject, const Trial& trial);

}  // namespace everypath
