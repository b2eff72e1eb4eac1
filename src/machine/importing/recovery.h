#pragma once

#include "machine/machine.h"

namespace everypath {

/// Lets an import go on after what is not modelled, and gives whether it does.
///
/// The instruction gives an unknown value. Where that would not tell what runs next, as at a branch
/// or under a handler, its function is given up and the call gives one. At the top level of the
/// module, the rest of the statement is skipped.
bool recover_import(Machine& machine, const Ending& ending);

}  // namespace everypath
