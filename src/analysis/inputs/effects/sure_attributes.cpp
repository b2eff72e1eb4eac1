#include "analysis/inputs/effects/sure_attributes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/inputs/effects/project_code.h"
#include "ir/flow.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "support/ranges.h"

namespace everypath {
namespace {

using AttributeNames = std::set<std::string_view>;

constexpr unsigned kDeepestInitialiser = 8;

/// What holds at an instruction on every way to it.
struct SureFacts {
  /// What a register is known to hold.
  struct Content {
    enum class Form : std::uint8_t { kObject, kSuperType, kSuper, kClass, kBound, kUnbound };
    Form form = Form::kClass;
    Value value = {};  // the class, or the method
  };

  void meet(const SureFacts& other) {
    std::erase_if(assigned, [&](std::string_view name) { return !other.assigned.contains(name); });
    std::erase_if(registers, [&](const auto& mine) {
      const auto theirs = other.registers.find(mine.first);
      return theirs == other.registers.end() || theirs->second.form != mine.second.form ||
             !same(theirs->second.value, mine.second.value);
    });
  }

  AttributeNames assigned;
  std::map<ir::Register, Content> registers;  // of no variable
};

class InitialiserReader {
 public:
  InitialiserReader(Machine& machine, Value type) : machine_(machine), type_(std::move(type)) {}

  /// A jump backwards only adds assignments, so one pass is enough.
  AttributeNames assigned_by(const Value& method, unsigned depth) {
    if (!method.is(Kind::kFunction) || !is_intact(machine_, method) || depth > kDeepestInitialiser)
      return {};
    const Function function = machine_.read<Function>(method);
    const ir::Code& code = function.routine->code->with_body();
    if (function.routine->is_model() || code.is_resumable() || !keeps_its_object(code)) return {};
    std::map<ir::Address, SureFacts> ahead{{0, {}}};
    const auto pass_to = [&](ir::Address to, const SureFacts& facts) {
      if (const auto [known, is_new] = ahead.try_emplace(to, facts); !is_new)
        known->second.meet(facts);
    };
    const auto end = static_cast<ir::Address>(code.instructions.size());
    while (!ahead.empty() && ahead.begin()->first < end) {
      const ir::Address at = ahead.begin()->first;
      SureFacts facts = std::move(ahead.extract(at).mapped());
      const ir::Instruction& instruction = code.instructions[at];
      if (const ir::Address handler = code.sites[at].handler; handler != ir::kAbsent) {
        if (handler <= at) return {};
        pass_to(handler, facts);
      }
      follow(function, method, instruction, facts, depth);
      if (instruction.opcode == ir::Opcode::kReturn) pass_to(end, facts);
      if (ir::is_jump(instruction.opcode) && instruction.index > at)
        pass_to(instruction.index, facts);
      const auto goes_back_to_it = [&](const ir::Loop& loop) {
        return loop.head == instruction.index;
      };
      if (ir::is_jump(instruction.opcode) && instruction.index <= at &&
          std::ranges::none_of(code.loops, goes_back_to_it))
        return {};
      if (ir::falls_through(instruction.opcode)) pass_to(at + 1, facts);
    }
    return ahead.empty() ? AttributeNames() : ahead.begin()->second.assigned;
  }

 private:
  using enum SureFacts::Content::Form;

  static bool is_its_object(ir::Operand operand, const SureFacts& facts) {
    if (operand.is_absent() || !operand.is_register()) return false;
    const auto held = facts.registers.find(operand.index());
    return operand.index() == 0 || (held != facts.registers.end() && held->second.form == kObject);
  }

  static bool keeps_its_object(const ir::Code& code) {
    return !code.parameters.empty() && code.parameters[0].kind < ParameterKind::kVarPositional &&
           !contains(code.instructions, 0U, &ir::Instruction::target);
  }

  /// What `super()` finds under that name in the method, on an instance of the class.
  Value inherited(const Value& method, Name name) {
    const Name own = machine_.intern(machine_.read<Function>(method).routine->code->name);
    bool is_past = false;
    for (const Value& ancestor : resolution_order(machine_, type_)) {
      if (Value found = is_past ? find_own(machine_, ancestor, name) : Value(); found.is_bound())
        return found;
      is_past = is_past || same(find_own(machine_, ancestor, own), method);
    }
    return {};
  }

  /// Whether the arguments of `super` are the class of the method, and its object.
  bool names_itself(const ir::Code& code, const ir::Instruction& call, const SureFacts& facts,
                    const Value& method) {
    if (call.opcode != ir::Opcode::kCall || call.list == ir::kAbsent) return false;
    const std::vector<ir::Operand>& operands = code.lists[call.list].operands;
    if (operands.size() != 2 || !is_its_object(operands[1], facts)) return false;
    const auto named = facts.registers.find(operands[0].index());
    return operands[0].is_register() && named != facts.registers.end() &&
           named->second.form == kClass &&
           same(find_own(machine_, named->second.value, machine_.intern(code.name)), method);
  }

  void follow(const Function& function, const Value& method, const ir::Instruction& instruction,
              SureFacts& facts, unsigned depth) {
    const ir::Code& code = *function.routine->code;
    const auto name = [&] { return machine_.intern(code.names[instruction.index]); };
    const auto held = instruction.a.is_absent() || !instruction.a.is_register()
                          ? facts.registers.end()
                          : facts.registers.find(instruction.a.index());
    const auto holds = [&](auto form) {
      return held != facts.registers.end() && held->second.form == form;
    };
    std::optional<SureFacts::Content> result;
    const auto take_class = [&](const Value& value) {
      if (value.is(Kind::kClass) && is_intact(machine_, value)) result = {kClass, value};
    };
    switch (instruction.opcode) {
      case ir::Opcode::kMove:
        if (is_its_object(instruction.a, facts)) result = {kObject};
        break;
      case ir::Opcode::kLoadGlobal:
        if (const Value* value = machine_.read<Module>(function.module).globals.find(name())) {
          take_class(*value);
        } else if (name() == "super") {
          result = {kSuperType};
        }
        break;
      case ir::Opcode::kLoadCell:
        if (const std::size_t at = instruction.a.index() - code.parameters.size();
            at < function.cells.size() && is_intact(machine_, function.cells[at]))
          take_class(machine_.read<Cell>(function.cells[at]).content);
        break;
      case ir::Opcode::kSetAttribute:
        if (is_its_object(instruction.a, facts))
          facts.assigned.insert(code.names[instruction.index]);
        break;
      case ir::Opcode::kGetAttribute:
        if (is_its_object(instruction.a, facts))
          result = {kBound, find_in_type(machine_, type_, name())};
        if (holds(kSuper)) result = {kBound, inherited(method, name())};
        if (holds(kClass)) result = {kUnbound, find_in_type(machine_, held->second.value, name())};
        break;
      case ir::Opcode::kCall:
      case ir::Opcode::kCallSpread: {
        if (holds(kSuperType) && names_itself(code, instruction, facts, method)) result = {kSuper};
        const bool passes_it = instruction.opcode == ir::Opcode::kCall &&
                               instruction.list != ir::kAbsent &&
                               code.lists[instruction.list].operands.size() >
                                   code.lists[instruction.list].keywords.size() &&
                               is_its_object(code.lists[instruction.list].operands[0], facts);
        if (holds(kBound) || (holds(kUnbound) && passes_it))
          facts.assigned.merge(known_for(held->second.value, depth + 1));
        break;
      }
      default:
        break;
    }
    facts.registers.erase(instruction.target);
    const bool is_variable = contains(code.variables, instruction.target, &ir::Variable::slot);
    if (result && instruction.target != ir::kAbsent && !is_variable)
      facts.registers.emplace(instruction.target, *std::move(result));
  }

  AttributeNames known_for(const Value& method, unsigned depth) {
    if (!method.is(Kind::kFunction)) return {};
    const auto [known, is_new] = known_.try_emplace(method.ref());
    if (is_new) known->second = assigned_by(method, depth);
    return known->second;
  }

  Machine& machine_;
  Value type_;
  std::map<Ref, AttributeNames> known_;
};

}  // namespace

std::set<std::string_view> attributes_always_assigned(Machine& machine, const Value& type) {
  return InitialiserReader(machine, type).assigned_by(find_in_type(machine, type, "__init__"), 0);
}

}  // namespace everypath
