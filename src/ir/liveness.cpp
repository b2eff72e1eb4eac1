#include "ir/liveness.h"

#include <cstddef>

#include "ir/flow.h"

namespace everypath::ir {
namespace {

using RegisterSet = std::vector<bool>;

void include(RegisterSet& live, Register slot) {
  if (slot != kAbsent) live[slot] = true;
}

void include(RegisterSet& live, Operand operand) {
  if (operand.is_register()) live[operand.index()] = true;
}

/// Adds what is live at a successor, but for the register that is written on the way there.
void inherit(RegisterSet& live, const RegisterSet& successor, Register written) {
  for (std::size_t slot = 0; slot < live.size(); ++slot) {
    if (successor[slot] && slot != written) live[slot] = true;
  }
}

void include_invariants(RegisterSet& live, const Code& code, const Loop& loop) {
  for (const Clause& clause : loop.invariants) {
    for (const Parameter& parameter : clause.code->parameters) {
      for (const Variable& variable : code.variables) {
        if (variable.name == parameter.name) include(live, variable.slot);
      }
    }
  }
}

RegisterSet live_before(const Code& code, Address address, const std::vector<RegisterSet>& known) {
  const Instruction& instruction = code.instructions[address];
  const Site& site = code.sites[address];
  RegisterSet live(code.register_count);
  if (falls_through(instruction.opcode)) inherit(live, known[address + 1], instruction.target);
  if (is_jump(instruction.opcode)) inherit(live, known[instruction.index], kAbsent);
  if (site.handler != kAbsent) inherit(live, known[site.handler], site.caught);

  for (const Operand operand : {instruction.a, instruction.b, instruction.c}) {
    include(live, operand);
  }
  if (instruction.list != kAbsent) {
    for (const Operand operand : code.lists[instruction.list].operands) include(live, operand);
  }
  include(live, site.handling);
  if (instruction.opcode == Opcode::kLoopHead) {
    include_invariants(live, code, code.loops[instruction.index]);
  }
  return live;
}

}  // namespace

std::vector<bool> live_registers(const Code& code, Address address) {
  const auto size = static_cast<Address>(code.instructions.size());
  std::vector<RegisterSet> known(size + 1, RegisterSet(code.register_count));
  for (bool changed = true; changed;) {
    changed = false;
    for (Address at = size; at-- > 0;) {
      RegisterSet live = live_before(code, at, known);
      changed = changed || live != known[at];
      known[at].swap(live);
    }
  }
  return known[address];
}

}  // namespace everypath::ir
