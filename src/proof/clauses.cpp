#include "proof/clauses.h"

#include <algorithm>
#include <iterator>

#include "machine/calls/contracts.h"
#include "model/sequences/sequence.h"

namespace everypath {

bool is_comprehension(const ir::Code& code, const ir::Loop& loop) {
  return !code.instructions[loop.head].starts_statement;
}

bool is_history_loop(const ir::Code& code) {
  return code.module->is_model() && code.name == "live" &&
         code.module->path.find("history") != std::string::npos;
}

std::vector<NamedValue> loop_variables(Machine& machine, const Frame& frame, const ir::Loop& loop) {
  std::vector<NamedValue> variables;
  if (loop.source != ir::kAbsent) {
    const Value& taken = frame.registers[loop.taken];
    const Value& source = frame.registers[loop.source];
    variables.push_back({"_index", taken});
    if (source.is(Kind::kRange) && !loop.variable.empty()) {
      const auto& range = source.as<Range>();
      variables.push_back({loop.variable, range.start + range.stride * taken.as_int()});
    } else if (frame.code().kind == ir::Code::Kind::kModule && !loop.variable.empty()) {
      const Name name{std::string_view(loop.variable)};
      const Value* global = machine.read<Module>(frame.module).globals.find(name);
      if (global) variables.push_back({loop.variable, *global});
    }
  }
  if (is_comprehension(frame.code(), loop)) {
    for (ir::Address at = loop.head; at < loop.end; ++at) {
      const ir::Instruction& instruction = frame.code().instructions[at];
      if (instruction.opcode == ir::Opcode::kAppend)
        variables.push_back({"_items", frame.registers[instruction.a.index()]});
    }
  }
  for (const ir::Variable& variable : frame.code().variables) {
    variables.push_back({variable.name, value_of(machine, frame, variable)});
  }
  return variables;
}

std::vector<NamedValue> captured_variables(Machine& machine, const Frame& frame) {
  std::vector<NamedValue> variables;
  for (const ir::Variable& variable : frame.code().variables) {
    if (variable.captured) variables.push_back({variable.name, value_of(machine, frame, variable)});
  }
  return variables;
}

std::vector<NamedValue> named_arguments(const ir::Code& code, Values arguments) {
  std::vector<NamedValue> named;
  for (const ir::Parameter& parameter : code.parameters) {
    named.push_back({parameter.name, arguments[named.size()]});
  }
  return named;
}

bool has_trusted_contract(const ir::Code& code) {
  return code.is_summary && code.module->is_project();
}

void require(Machine& machine, const ir::Clause& clause, const Value& module,
             std::span<const NamedValue> variables, Obligation obligation, Location where,
             std::string_view remark) {
  if (machine.decide(clause_holds(machine, clause, module, variables))) return;
  machine.end({.kind = Ending::Kind::kViolation,
               .where = where,
               .message = clause.text,
               .broken = obligation,
               .remark = std::string(remark)});
}

std::optional<Value> ClauseChecker::on_entry(Machine& machine) {
  const Frame& frame = machine.frame();
  // A generator that the function under check has returned starts with no caller of the user's.
  if (frame.depth <= 1 && frame.purpose != Frame::Purpose::kGenerate) return std::nullopt;
  const std::optional<Precondition> required = precondition_of(machine, frame);
  if (!required) return std::nullopt;
  const Frame* caller = frame.caller.get();
  while (caller && !caller->routine->is_project()) caller = caller->caller.get();
  const Location call = caller ? Location{&caller->code(), caller->site().span}
                               : Location{&frame.code(), frame.code().span};

  const std::string remark = fmt::format("in this call of {}", frame.code().qualified_name);
  for (const ir::Clause& clause : required->contract->pre) {
    require(machine, clause, required->contract.module, required->variables,
            Obligation::kPrecondition, call, remark);
  }
  return std::nullopt;
}

void ClauseChecker::on_loop_head(Machine& machine, std::size_t loop) {
  const Frame& frame = machine.frame();
  const ir::Loop& written = frame.code().loops[loop];
  if (written.invariants.empty() || !frame.routine->is_project()) return;
  const std::vector<NamedValue> variables = loop_variables(machine, frame, written);
  for (const ir::Clause& clause : written.invariants) {
    require(machine, clause, frame.module, variables, Obligation::kInvariant,
            {&frame.code(), clause.span},
            frame.loops[loop].has_begun ? "after a round" : "on entry");
  }
}

}  // namespace everypath
