#pragma once

#include <string_view>
#include <vector>

#include "ir/code.h"
#include "machine/machine.h"

namespace everypath {

/// `parts` are the values of the defaults, and then the captured cells.
Value make_function(Machine& machine, const ir::Code& code, const Value& module,
                    std::vector<Value> parts = {}, Value annotations = {});

/// What CPython's messages call a generator, a coroutine or an asynchronous generator.
std::string_view noun_for(const Value& generator);

/// `callee(*positional, **keywords)`, with a list or tuple, and a dict or unbound.
Value call_spread(Machine& machine, const Value& callee, const Value& positional,
                  const Value& keywords);
/// Calls a function with one value for each parameter, so that `*args` may be of any length.
Value call_with_parameters(Machine& machine, const Value& function, Values parameters);

}  // namespace everypath
