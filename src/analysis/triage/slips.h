#pragma once

#include "analysis/triage/failing_call.h"

/// What an exception tells about the code that let it happen.
namespace everypath::slips {

/// Whether it is an accident that tells a caller nothing, such as an `IndexError`. The others, such
/// as the `ValueError` of `int`, are a way to refuse a value.
bool is_slip(const FailingCall& call);
/// Whether the line would fail on any input: by a wrong name, or a call that does not fit.
bool is_wrong_as_written(const FailingCall& call);
/// Whether a value of a known type is asked for what its type cannot do.
bool misuses_a_type(const FailingCall& call);
/// Nothing assigns the attribute that is missing, but something assigns one that is spelt alike.
bool misspells_an_attribute(const FailingCall& call);
/// Whether a text was taken apart and converted, and a piece was not as expected.
bool trips_over_a_piece_of_text(const FailingCall& call);

}  // namespace everypath::slips
