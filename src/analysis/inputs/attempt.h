#pragma once

#include <string>

#include "analysis/session.h"

namespace everypath {

/// Runs a concrete action from inside a run, whose state keeps what it changes. Unbound if it does
/// not return; then nothing has changed, and `why` hears the reason.
Value attempt(Session& session, Action action, std::string* why = nullptr);

/// The text of a constant str.
std::string text_in(const Value& text);

}  // namespace everypath
