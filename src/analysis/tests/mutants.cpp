#include "analysis/tests/mutants.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <set>
#include <string_view>
#include <utility>
#include <variant>

#include "support/operators.h"

namespace everypath {
namespace {

using ir::Opcode;

std::vector<BinaryOp> mistaken_for(BinaryOp op) {
  using enum BinaryOp;
  // clang-format off
  switch (op) {
    case kAdd: return {kSubtract};
    case kSubtract: case kMultiply: return {kAdd};
    case kDivide: return {kMultiply, kFloorDivide};
    case kFloorDivide: return {kMultiply, kModulo};
    case kModulo: return {kFloorDivide};
    case kShiftLeft: return {kShiftRight};
    case kBitOr: return {kBitAnd, kBitXor};
    case kBitAnd: case kBitXor: return {kBitOr};
    default: return {};
  }
  // clang-format on
}

CompareOp mistaken_for(CompareOp op) {
  using enum CompareOp;
  constexpr std::array kOthers{kNotEqual, kEqual, kLessEqual, kLess, kGreaterEqual, kGreater};
  return kOthers.at(static_cast<std::size_t>(op));
}

class MutantMaker {
 public:
  MutantMaker(const ir::Code& code, std::vector<Mutant>& made) : code_(code), made_(made) {
    for (const ir::Instruction& each : code.instructions) {
      if (each.opcode != Opcode::kRuntime || each.list == ir::kAbsent) continue;
      for (const ir::Operand operand : code.lists[each.list].operands) {
        if (!operand.is_register()) untouchable_.insert(operand.index());
      }
    }
  }

  void mutate(ir::Address at) {
    at_ = at;
    if (!is_the_users()) return;
    const ir::Instruction& instruction = code_.instructions[at];
    const Opcode opcode = instruction.opcode;
    if (opcode == Opcode::kJumpIfTrue || opcode == Opcode::kJumpIfFalse) {
      for (const bool truth : {true, false}) replace(&ir::Instruction::a, Bool(truth));
      return;
    }
    if (opcode == Opcode::kCompare) swap(mistaken_for(static_cast<CompareOp>(instruction.variant)));
    if (opcode == Opcode::kBinary || opcode == Opcode::kInPlace) {
      for (const BinaryOp other : mistaken_for(static_cast<BinaryOp>(instruction.variant)))
        swap(other);
    }
    for (const auto operand : {&ir::Instruction::a, &ir::Instruction::b, &ir::Instruction::c}) {
      const std::optional<Int> number = number_in(instruction.*operand);
      if (number) replace(operand, *number + 1);
      if (number && opcode == Opcode::kCompare) replace(operand, *number - 1);
    }
    if (instruction.list == ir::kAbsent) return;
    for (const ir::Operand operand : code_.lists[instruction.list].operands) {
      // A list is not copied, so here all the uses of a constant change at once.
      const std::optional<Int> number = number_in(operand);
      if (number && untouchable_.insert(operand.index()).second)
        made_.push_back({&code_, at, instruction, operand.index(), *number + 1});
    }
  }

 private:
  /// What lowering adds to a statement must stay intact, since the machine relies on it.
  [[nodiscard]] bool is_the_users() const {
    constexpr auto kSkipped = std::to_array<std::string_view>(
        {"assert ", "raise ", "with ", "async ", "match ", "case ", "except", "try:", "def ",
         "class ", "log.", "logger.", "logging.", "warnings."});
    const std::uint32_t statement = code_.sites[at_].statement;
    const std::string_view text =
        statement == ir::kAbsent ? std::string_view() : code_.statements[statement].text;
    const auto starts = [&](std::string_view word) { return text.starts_with(word); };
    const auto has = [&](std::string_view word) { return text.find(word) != text.npos; };
    const ir::Instruction& instruction = code_.instructions[at_];
    const auto counts_rounds = [&](const ir::Loop& loop) {
      return loop.taken != ir::kAbsent && loop.taken == instruction.target;
    };
    return instruction.opcode != Opcode::kRuntime && std::ranges::none_of(kSkipped, starts) &&
           !has("await ") && !has("yield from") && std::ranges::none_of(code_.loops, counts_rounds);
  }

  [[nodiscard]] std::optional<Int> number_in(ir::Operand operand) const {
    if (operand.is_absent() || operand.is_register()) return std::nullopt;
    const ir::Constant& constant = code_.constants[operand.index()];
    if (!std::holds_alternative<ir::Integer>(constant)) return std::nullopt;
    return value_of_constant(constant).as_int();
  }

  template <typename Operator>
  void swap(Operator other) {
    made_.push_back({&code_, at_, code_.instructions[at_]});
    made_.back().instruction.variant = static_cast<std::uint8_t>(other);
  }

  void replace(ir::Operand ir::Instruction::* operand, Value value) {
    const auto index = static_cast<std::uint32_t>(code_.constants.size());
    made_.push_back({&code_, at_, code_.instructions[at_], index, std::move(value)});
    made_.back().instruction.*operand = ir::Operand::constant(index);
  }

  const ir::Code& code_;
  std::vector<Mutant>& made_;
  ir::Address at_ = 0;
  std::set<std::uint32_t> untouchable_;  // constants that are mutated already, or are no user's
};

void add_mutants(const ir::Code& code, std::vector<Mutant>& made) {
  MutantMaker maker(code, made);
  for (ir::Address at = 0; at < code.instructions.size(); ++at) maker.mutate(at);
  for (const auto& child : code.children) add_mutants(*child, made);
}

}  // namespace

bool Mutant::alters_a_decision() const {
  return instruction.opcode == Opcode::kCompare || instruction.opcode == Opcode::kJumpIfTrue ||
         instruction.opcode == Opcode::kJumpIfFalse;
}

std::vector<Mutant> mutants_of(const ir::Code& code) {
  std::vector<Mutant> made;
  add_mutants(code, made);
  return made;
}

Injection::Injection(Machine& machine, const Mutant& mutant)
    : routine_(machine.link(*mutant.code)), instructions_(mutant.code->instructions) {
  if (!routine_.is_prepared) routine_.prepare();
  instructions_[mutant.at] = mutant.instruction;
  std::vector<Value> constants = routine_.constants;
  if (mutant.constant_index == constants.size()) constants.emplace_back();
  if (mutant.constant_index != ir::kAbsent) constants[mutant.constant_index] = mutant.constant;
  original_constants_ = std::exchange(routine_.constants, std::move(constants));
  routine_.instructions = instructions_.data();
}

Injection::~Injection() {
  routine_.instructions = routine_.code->instructions.data();
  routine_.constants = std::move(original_constants_);
}

}  // namespace everypath
