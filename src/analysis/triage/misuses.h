#pragma once

#include "analysis/triage/failing_call.h"

/// Whether a failure is the answer that a Python programmer expects to a wrong call.
namespace everypath::misuses {

/// The caller gave the very key or index that is missing.
bool asks_for_a_missing_item(const FailingCall& call);
/// An `assert` on nothing but parameters, with work to follow.
bool breaks_asserted_precondition(const FailingCall& call);
/// An object that was made from nothing lacks an attribute that somebody else gives it.
bool lacks_set_up(const FailingCall& call);
/// `*args` or `**kwargs` do not fit where they are passed on, or lack what is read from them.
bool forwards_wrong_arguments(const FailingCall& call);
/// A module, or a name in one, is missing on this interpreter.
bool depends_on_environment(const FailingCall& call);

}  // namespace everypath::misuses
