#pragma once

#include <vector>

#include "machine/machine.h"
#include "model/symbolic/symbolic_input.h"
#include "model/symbolic/symbolic_type.h"

/// The invariants of the classes of inputs.
namespace everypath {

/// A clause of the `inv:` of a class.
struct ClassInvariant {
  Value type;
  Value module;
  const ir::Clause* clause = nullptr;
};
/// Those of a class and of its ancestors.
std::vector<ClassInvariant> invariants_of_class(Machine& machine, const Value& type);
/// Those of all classes whose instances a value of that type can be or hold.
std::vector<ClassInvariant> invariants_within(Machine& machine, const SymbolicType& type);
/// The condition under which each object inside `value` meets those of `invariants` that apply.
Bool meets_invariants(Machine& machine, const Value& value,
                      const std::vector<ClassInvariant>& invariants);

}  // namespace everypath
