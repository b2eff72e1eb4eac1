#pragma once

#include "analysis/triage/failing_call.h"

/// What a function's text says about how it may end.
namespace everypath::promises {

/// A contract or an invariant, or an `assert` that ends the function as it ends a test.
bool breaks_a_stated_rule(const FailingCall& call);
/// Its docstring names an exception for bad values. The failure is never one of those.
bool documents_its_errors(const FailingCall& call);
/// Its name or its type says that it answers a bad value with `False` or `None`.
bool answers_without_raising(const FailingCall& call);

}  // namespace everypath::promises
