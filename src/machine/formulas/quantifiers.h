#pragma once

#include "ir/instruction.h"
#include "machine/machine.h"

namespace everypath {

/// `callee(body(x) for x in iterable)` as a formula, if `callee` is that built-in, the iterable is
/// a sequence and `body` is pure. Otherwise unbound, and the caller runs the generator. An
/// iterator over sequences counts as one if it `is_disposable`.
Value quantify(Machine& machine, ir::Quantifier quantifier, const Value& callee,
               const Value& iterable, const Value& body, bool is_disposable);

}  // namespace everypath
