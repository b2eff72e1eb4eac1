#pragma once

#include <optional>

#include "model/step.h"
#include "model/value.h"

namespace everypath {

/// `hash(value)`, or nothing where Python code must run to tell.
/// It is exact for numbers and tuples of constant numbers, and else left open.
std::optional<Int> hash_of(Step& step, const Value& value);
/// The hash of a tuple whose items have these hashes.
Int hash_of_tuple(Step& step, Values hashes);
/// `id(value)`. Two live objects differ in it, but the number is not CPython's, so the path proves
/// nothing.
Int address_of(Step& step, const Value& value);
/// The same number, for a use that only tells objects apart.
Int possible_address(Step& step, const Value& value);
Int possible_address(Ref object);

}  // namespace everypath
