// The instructions that need no more than small integers and listed items, in a loop of their own.

#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "machine/interpreter.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

using ir::Opcode;

/// Each operation gives whether it has done the instruction. If not, it has changed nothing.
class QuickStep {
 public:
  QuickStep(Frame& frame, const ir::Instruction& instruction, Heap& heap)
      : frame_(frame), instruction_(instruction), heap_(heap) {}

  [[nodiscard]] bool is_bound() const { return operand(instruction_.a).is_bound(); }

  [[nodiscard]] std::optional<bool> constant_truth() const {
    const Value& value = operand(instruction_.a);
    return value.is(Kind::kBool) ? value.as_bool().known() : std::nullopt;
  }

  [[nodiscard]] bool has_result() const { return frame_.registers[instruction_.target].is_bound(); }

  /// After `next` has given an item.
  void count_item() const {
    Value& taken = frame_.registers[instruction_.b.index()];
    taken = Int(taken.as_int().immediate() + 1);
  }

  [[nodiscard]] bool move() const {
    const Value& value = operand(instruction_.a);
    return value.kind() >= Kind::kNone && give(value);
  }

  [[nodiscard]] bool truth(bool is_negated) const {
    const Value& value = operand(instruction_.a);
    return value.is(Kind::kBool) && give(is_negated ? !value.as_bool() : value.as_bool());
  }

  [[nodiscard]] bool arithmetic() const {
    std::int64_t left = 0;
    std::int64_t right = 0;
    if (!is_small(instruction_.a, left) || !is_small(instruction_.b, right)) return false;
    std::int64_t product = 0;
    // clang-format off
    switch (static_cast<BinaryOp>(instruction_.variant)) {
      case BinaryOp::kAdd: return give(Int(left + right));
      case BinaryOp::kSubtract: return give(Int(left - right));
      case BinaryOp::kMultiply:
        return !__builtin_mul_overflow(left, right, &product) && give(Int(product));
      case BinaryOp::kFloorDivide: return left >= 0 && right > 0 && give(Int(left / right));
      case BinaryOp::kModulo: return left >= 0 && right > 0 && give(Int(left % right));
      default: return false;
    }
    // clang-format on
  }

  [[nodiscard]] bool comparison() const {
    std::int64_t left = 0;
    std::int64_t right = 0;
    if (!is_small(instruction_.a, left) || !is_small(instruction_.b, right)) return false;
    // clang-format off
    switch (static_cast<CompareOp>(instruction_.variant)) {
      case CompareOp::kEqual: return give(Bool(left == right));
      case CompareOp::kNotEqual: return give(Bool(left != right));
      case CompareOp::kLess: return give(Bool(left < right));
      case CompareOp::kLessEqual: return give(Bool(left <= right));
      case CompareOp::kGreater: return give(Bool(left > right));
      default: return give(Bool(left >= right));
    }
    // clang-format on
  }

  [[nodiscard]] bool get_item() const {
    const Value* item = indexed_item();
    return item && give(*item);
  }

  [[nodiscard]] bool set_item() const {
    const Value& list = operand(instruction_.a);
    const Value& item = operand(instruction_.c);
    if (!list.is(Kind::kList) || item.kind() < Kind::kNone || !indexed_item()) return false;
    auto& edited = static_cast<List&>(heap_.edit(list.ref()));
    edited.is_edited = true;
    edited.items.store(operand(instruction_.b).as_int(), item);
    return give(Value::none());
  }

  [[nodiscard]] bool next() const {
    const Value& source = operand(instruction_.a);
    if (!source.is(Kind::kRange)) return get_item();
    const auto& range = source.as<Range>();
    std::int64_t taken = 0;
    std::int64_t item = 0;
    if (!is_small(instruction_.b, taken) || !range.start.is_immediate() ||
        !range.stop.is_immediate() || !range.stride.is_immediate() ||
        __builtin_mul_overflow(taken, range.stride.immediate(), &item) ||
        __builtin_add_overflow(item, range.start.immediate(), &item)) {
      return false;
    }
    const std::int64_t stop = range.stop.immediate();
    const bool is_inside = range.stride.immediate() > 0 ? item < stop : item > stop;
    return is_inside ? give(Int(item)) : give({});
  }

 private:
  [[nodiscard]] const Value& operand(ir::Operand which) const {
    return which.is_register() ? frame_.registers[which.index()]
                               : frame_.routine->constants[which.index()];
  }

  bool is_small(ir::Operand which, std::int64_t& number) const {
    const Value& value = operand(which);
    if (!value.is(Kind::kInt)) return false;
    const Int term = value.as_int();
    number = term.immediate();
    return term.is_immediate();
  }

  [[nodiscard]] const std::vector<Value>* listed_items(const Value& value) const {
    if (value.is(Kind::kTuple)) {
      return std::get_if<SequenceNode::Listed>(&value.as<SequenceNode>().form);
    }
    if (!value.is(Kind::kList) || (value.ref() & Step::kPreludeBit) != 0) return nullptr;
    const auto& list = static_cast<const List&>(heap_.at(value.ref()));
    if (list.taint.is_bound()) return nullptr;
    return std::get_if<SequenceNode::Listed>(&list.items.node().form);
  }

  /// `a[b]`, or null.
  [[nodiscard]] const Value* indexed_item() const {
    const std::vector<Value>* items = listed_items(operand(instruction_.a));
    std::int64_t index = 0;
    if (!items || !is_small(instruction_.b, index) || index < 0 || index >= std::ssize(*items)) {
      return nullptr;
    }
    return &(*items)[static_cast<std::size_t>(index)];
  }

  [[nodiscard]] bool give(Value result) const {
    if (instruction_.target != ir::kAbsent) {
      frame_.registers[instruction_.target] = std::move(result);
    }
    return true;
  }

  Frame& frame_;
  const ir::Instruction& instruction_;
  Heap& heap_;
};

}  // namespace

[[gnu::flatten]] void Interpreter::run_quickly(Frame& frame, Observer* observer) {
  const ir::Instruction* const code = frame.routine->instructions;
  Heap& heap = run_.state->heap;
  const bool traces_operations = run_.policy->traces_operations;
  for (ir::Address at = frame.at;; frame.at = at) {
    const ir::Instruction& instruction = code[at];
    if (observer && instruction.starts_statement) observer->before_statement(machine_);
    const QuickStep step(frame, instruction, heap);
    const auto jump_if = [&](bool jumps) {
      if (observer) observer->on_jump(machine_, jumps);
      at = jumps ? instruction.index : at + 1;
    };
    bool is_done = true;
    // clang-format off
    switch (instruction.opcode) {
      case Opcode::kMove: is_done = step.move(); break;
      case Opcode::kTruth: is_done = step.truth(false); break;
      case Opcode::kNot: is_done = step.truth(true); break;
      case Opcode::kBinary:
      case Opcode::kInPlace: is_done = step.arithmetic(); break;
      case Opcode::kCompare: is_done = !traces_operations && step.comparison(); break;
      case Opcode::kGetItem: is_done = step.get_item(); break;
      case Opcode::kSetItem: is_done = step.set_item(); break;
      case Opcode::kLoopBody: admit_round(frame, instruction.index); break;
      case Opcode::kNext:
        is_done = step.next();
        // A round that no bound can cut needs the next three instructions only to count its item.
        if (is_done && step.has_result() && !has_forked(frame.loops[code[at + 2].index].rounds)) {
          frame.at = at + 1;
          if (observer) observer->on_jump(machine_, false);
          step.count_item();
          at += 3;
        }
        break;
      case Opcode::kLoopHead:
        begin_round(frame, instruction.index);
        finish_if_begun();
        break;
      case Opcode::kJump: at = instruction.index; continue;
      case Opcode::kJumpIfBound: jump_if(step.is_bound()); continue;
      case Opcode::kJumpIfUnbound: jump_if(!step.is_bound()); continue;
      case Opcode::kJumpIfTrue:
      case Opcode::kJumpIfFalse: {
        const std::optional<bool> holds = step.constant_truth();
        if (!holds) return;
        jump_if(*holds == (instruction.opcode == Opcode::kJumpIfTrue));
        continue;
      }
      default: return;
    }
    // clang-format on
    if (!is_done) return;
    ++at;
  }
}

}  // namespace everypath
