#include "analysis/inputs/objects.h"

#include <algorithm>

#include "machine/calls/calls.h"
#include "machine/formulas/summary.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "support/ranges.h"

namespace everypath {

std::vector<ClassInvariant> invariants_of_class(Machine& machine, const Value& type) {
  std::vector<ClassInvariant> found;
  for (const Value& ancestor : resolution_order(machine, type)) {
    if (!ancestor.is(Kind::kClass) || !machine.read<Class>(ancestor).body.is_bound()) continue;
    const auto& body = machine.read<Function>(machine.read<Class>(ancestor).body);
    for (const ir::Clause& clause : body.routine->code->contract.inv)
      found.push_back({ancestor, body.module, &clause});
  }
  return found;
}

std::vector<ClassInvariant> invariants_within(Machine& machine, const SymbolicType& type) {
  std::vector<ClassInvariant> found;
  type.for_each_part([&](const SymbolicType& part) {
    if (!part.instance_of.is_bound()) return;
    for (const ClassInvariant& invariant : invariants_of_class(machine, part.instance_of)) {
      if (!contains(found, invariant.clause, &ClassInvariant::clause)) found.push_back(invariant);
    }
  });
  return found;
}

Bool meets_invariants(Machine& machine, const Value& value,
                      const std::vector<ClassInvariant>& invariants) {
  return fragment_holds(machine, [&] {
    std::vector<Value> tests;
    for (const ClassInvariant& invariant : invariants) {
      tests.push_back(make_tuple(
          {invariant.type, make_function(machine, *invariant.clause->code, invariant.module, {})}));
    }
    return machine.hand_over("runtime.inputs.meets_invariants",
                             {value, make_tuple(std::move(tests))});
  });
}

}  // namespace everypath
