#pragma once

#include "machine/machine.h"

/// A *setting* is a global that an import computes from the environment, such as
/// `PORT = int(os.getenv("PORT", "80"))`. All functions share that import, so it is unknown there.
/// A path that reads it computes it again, with the environment as its input.
namespace everypath {

/// What top-level code stores in place of an unknown value. A setting remembers its source.
Value as_setting(Machine& machine, const Frame& top_level, Name name, const Value& unknown);

/// What a read of a global gives: `held`, unless that is a setting. Then it hands over.
Value resolve_setting(Machine& machine, Value held);

}  // namespace everypath
