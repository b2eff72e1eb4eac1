#pragma once

#include "analysis/triage/failing_call.h"

/// Whether a failure needs a value that nobody would pass.
namespace everypath::odd_values {

/// Whether the trial holds such a value at a glance, needed or not.
bool looks_odd(const Subject& subject, const Trial& trial);

bool needs_surrogate(const FailingCall& call);
bool needs_number_that_is_not_finite(const FailingCall& call);
bool needs_extreme_number(const FailingCall& call);
bool needs_broken_format(const FailingCall& call);
bool needs_private_parameter(const FailingCall& call);
/// A parameter with a default is set by a programmer, who sees at once that `""` or -1 is wrong.
bool needs_senseless_option(const FailingCall& call);
bool may_need_junk(const FailingCall& call);

}  // namespace everypath::odd_values
