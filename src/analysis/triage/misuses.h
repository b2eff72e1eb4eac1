#pragma once

#include "analysis/triage/failing_call.h"

/// Whether a failure is the answer that a Python programmer expects to a wrong call. Each runs
/// inside a look at the state in which the call failed.
namespace everypath::misuses {

/// A `ValueError` from Python or a library, in code that promises no other answer to a bad value.
bool passes_on_a_refusal(const FailingCall& call);
/// The caller gave the very key or index that is missing.
bool asks_for_a_missing_item(const FailingCall& call);
/// An `assert` on nothing but parameters, with work to follow.
bool breaks_asserted_precondition(const FailingCall& call);
/// An object that was made from nothing lacks an attribute that somebody else gives it.
bool lacks_set_up(const FailingCall& call);
/// `*args` or `**kwargs` are passed on, and do not fit there.
bool forwards_wrong_arguments(const FailingCall& call);
/// A module, or a name in one, is missing on this interpreter.
bool depends_on_environment(const FailingCall& call);

}  // namespace everypath::misuses
