#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "ir/instruction.h"
#include "machine/frame.h"
#include "model/sequences/sequence.h"
#include "model/step.h"
#include "model/tables/hash_table.h"

/// The common cases of the instructions, which need no decision and raise nothing.
namespace everypath::quick {

/// Where the operands of a frame lie. It holds until the general way has done an instruction.
class Slots {
 public:
  explicit Slots(Frame& frame) : bases_{frame.routine->constants.data(), frame.registers.data()} {}

  [[nodiscard]] const Value& operator[](ir::Operand which) const {
    return bases_[which.is_register() ? 1 : 0][which.index()];
  }
  [[nodiscard]] Value& target(ir::Register which) const { return bases_[1][which]; }

 private:
  std::array<Value*, 2> bases_;
};

/// One instruction of the top frame. Each quick operation takes this, and gives whether it has
/// done the instruction. If not, it has changed nothing.
class Operands {
 public:
  Operands(Step& step, Frame& frame) : step_(step), frame_(frame), slots_(frame) {}

  void move_to(const ir::Instruction& instruction) { instruction_ = &instruction; }
  void look_again() { slots_ = Slots(frame_); }

  [[nodiscard]] Step& step() const { return step_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const ir::Instruction& instruction() const { return *instruction_; }

  [[nodiscard]] const Value& operator[](ir::Operand which) const { return slots_[which]; }
  [[nodiscard]] const Value& a() const { return (*this)[instruction_->a]; }
  [[nodiscard]] const Value& b() const { return (*this)[instruction_->b]; }
  [[nodiscard]] const Value& c() const { return (*this)[instruction_->c]; }
  [[nodiscard]] Name name() const { return frame_.routine->names[instruction_->index]; }
  [[nodiscard]] Routine::Caches& caches() const {
    return frame_.routine->caches[instruction_->index];
  }

  /// Writes the result.
  [[nodiscard, gnu::always_inline]] bool give(Value result) const {
    if (instruction_->target != ir::kAbsent)
      slots_.target(instruction_->target) = std::move(result);
    return true;
  }
  [[nodiscard]] bool give_new(Kind kind, Rc<Object> object) const {
    return give({kind, step_.heap().add(std::move(object))});
  }

  /// Whether it is no mark, and nothing unknown either.
  [[nodiscard]] bool is_known(const Value& value) const {
    return value.is(Kind::kInstance) ? step_.readable<Object>(value) != nullptr : !value.is_mark();
  }
  /// The items of a list or tuple, if they are known one by one.
  [[nodiscard]] const std::vector<Value>* listed_items(const Value& value) const {
    if (value.is(Kind::kTuple)) return value.as<SequenceNode>().listed();
    const auto* list = value.is(Kind::kList) ? step_.readable<List>(value) : nullptr;
    return list ? list->items.node().listed() : nullptr;
  }
  [[nodiscard]] const HashTable* table(const Value& value) const {
    const bool is_table =
        value.is(Kind::kDict) || value.is(Kind::kSet) || value.is(Kind::kFrozenSet);
    return is_table ? step_.readable<HashTable>(value) : nullptr;
  }

  /// The prelude's objects are frozen.
  [[nodiscard]] static bool is_writable(const Value& object) {
    return (object.ref() & Step::kPreludeBit) == 0;
  }
  /// `object` is readable and writable.
  template <typename T>
  [[nodiscard]] T& edit(const Value& object) const {
    Object& edited = step_.heap().edit(object.ref());
    edited.is_edited = true;
    return static_cast<T&>(edited);
  }

 private:
  Step& step_;
  Frame& frame_;
  Slots slots_;
  const ir::Instruction* instruction_ = nullptr;
};

}  // namespace everypath::quick
