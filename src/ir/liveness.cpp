#include "ir/liveness.h"

#include <algorithm>
#include <cstddef>

#include "ir/flow.h"

namespace everypath::ir {
namespace {

using Uses = std::vector<Use>;

void include(Uses& uses, Register slot, Use use = Use::kData) {
  if (slot != kAbsent) uses[slot] = std::max(uses[slot], use);
}

void include(Uses& uses, Operand operand, Use use) {
  if (operand.is_register()) include(uses, operand.index(), use);
}

/// Adds the uses at a successor, but for the register that is written on the way there.
void inherit(Uses& uses, const Uses& successor, Register written) {
  for (std::size_t slot = 0; slot < uses.size(); ++slot) {
    if (successor[slot] > uses[slot] && slot != written) uses[slot] = successor[slot];
  }
}

void include_clauses(Uses& uses, const Code& code, const std::vector<Clause>& clauses) {
  for (const Clause& clause : clauses) {
    for (const Parameter& parameter : clause.code->parameters) {
      for (const Variable& variable : code.variables) {
        if (variable.name == parameter.name) include(uses, variable.slot);
      }
    }
  }
}

void include_locals(Uses& uses, const Code& code) {
  include(uses, code.locals);
  for (const Variable& variable : code.variables) include(uses, variable.slot);
}

void include_inlined_scopes(Uses& uses, const Code& code, Address address) {
  for (const InlinedScope& scope : code.inlined_scopes) {
    if (address < scope.begin || address >= scope.end) continue;
    for (const Variable& variable : scope.visible) include(uses, variable.slot);
  }
}

bool is_in_guard(const Code& code, Address address) {
  for (Address at = address + 1; at-- > 0;) {
    const Instruction& instruction = code.instructions[at];
    if (instruction.opcode == Opcode::kLoopHead) return true;
    if (instruction.opcode == Opcode::kLoopBody || instruction.starts_statement) break;
  }
  return false;
}

/// Whether all the operands of an instruction steer, given the uses after it.
bool steers(const Code& code, Address address, const Uses& after) {
  const Instruction& instruction = code.instructions[address];
  if (is_conditional_jump(instruction.opcode)) return is_in_guard(code, address);
  return instruction.opcode == Opcode::kMakeSlice || instruction.opcode == Opcode::kIterate ||
         (instruction.target != kAbsent && after[instruction.target] == Use::kSteering);
}

Uses uses_before(const Code& code, Address address, const std::vector<Uses>& known) {
  const Instruction& instruction = code.instructions[address];
  const Site& site = code.sites[address];
  Uses uses(code.register_count);
  if (falls_through(instruction.opcode)) inherit(uses, known[address + 1], instruction.target);
  if (is_jump(instruction.opcode)) inherit(uses, known[instruction.index], kAbsent);
  if (site.handler != kAbsent) inherit(uses, known[site.handler], site.caught);

  const Use use = steers(code, address, known[address + 1]) ? Use::kSteering : Use::kData;
  for (const Operand operand : {instruction.a, instruction.b, instruction.c}) {
    include(uses, operand, use);
  }
  if (instruction.list != kAbsent) {
    for (const Operand operand : code.lists[instruction.list].operands) include(uses, operand, use);
  }
  if (instruction.opcode == Opcode::kGetItem || instruction.opcode == Opcode::kSetItem ||
      instruction.opcode == Opcode::kDeleteItem) {
    include(uses, instruction.b, Use::kSteering);
  }
  include(uses, site.handling);
  if (instruction.opcode == Opcode::kCall || instruction.opcode == Opcode::kCallSpread) {
    if (code.locals != kAbsent) include_locals(uses, code);
    include_inlined_scopes(uses, code, address);
  }
  if (instruction.opcode == Opcode::kLoopHead) {
    include_clauses(uses, code, code.loops[instruction.index].invariants);
    include_clauses(uses, code, code.loops[instruction.index].measures);
  }
  return uses;
}

}  // namespace

std::vector<std::vector<Use>> uses_of_registers(const Code& code) {
  const auto size = static_cast<Address>(code.instructions.size());
  std::vector<Uses> known(size + 1, Uses(code.register_count));
  for (bool changed = true; changed;) {
    changed = false;
    for (Address at = size; at-- > 0;) {
      Uses uses = uses_before(code, at, known);
      changed = changed || uses != known[at];
      known[at].swap(uses);
    }
  }
  return known;
}

std::vector<bool> live_registers(const Code& code, Address address) {
  const std::vector<Uses> known = uses_of_registers(code);
  std::vector<bool> live;
  for (const Use use : known[address]) live.push_back(use != Use::kNone);
  return live;
}

}  // namespace everypath::ir
