#pragma once

#include <string>
#include <vector>

#include "model/objects.h"
#include "model/step.h"
#include "model/symbolic/symbolic_type.h"

/// The objects in an input, and their parts that have not come into being.
namespace everypath {

/// Whether the parts of such a value only go into attributes, or into the frame of a function.
bool takes_deferred_parts(Step& step, const SymbolicType& type);

/// The value of a kRecord or kBuilt with these parts. `place` is how a message names it.
Value make_object(Step& step, const SymbolicType& type, Values parts,
                  FunctionRef<std::string()> place);
/// The same, but it hands over to the constructor.
Value call_constructor(Step& step, const SymbolicType& type, Values parts);

/// Whether assigning to that attribute does no more than keep the value.
bool keeps_deferred_value(Step& step, const Value& object, Name name);

}  // namespace everypath
