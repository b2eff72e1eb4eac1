#pragma once

#include "analysis/subject/trial.h"

namespace everypath {

/// Takes out of a trial what only distracts from its failure: calls in its histories, and arguments
/// that may as well have their defaults. It keeps each change after which the trial `still_fails`.
void keep_essentials(const Subject& subject, Trial& trial,
                     FunctionRef<bool(const Trial&)> still_fails);

}  // namespace everypath
