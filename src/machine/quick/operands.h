#pragma once

#include <cstddef>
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

/// As `Value::known_bool` tells, which g++ would pass through memory.
inline bool is_true(const Value& value) { return same(value, Bool(true)); }
inline bool is_false(const Value& value) { return same(value, Bool(false)); }

/// One instruction of the top frame. Each quick operation takes this, and gives whether it has
/// done the instruction. If not, it has changed nothing. One that is not inlined takes a copy, so
/// that the original can stay in the processor's registers.
class Operands {
 public:
  Operands(Step& step, Frame& frame) : step_(step), frame_(frame) { look_again(); }
  // Member by member, or g++ would keep the original in memory all the same.
  // NOLINTNEXTLINE(modernize-use-equals-default)
  Operands(const Operands& other)
      : step_(other.step_),
        frame_(other.frame_),
        constants_(other.constants_),
        registers_(other.registers_),
        instruction_(other.instruction_) {}
  Operands& operator=(const Operands&) = delete;
  ~Operands() = default;

  void advance(std::ptrdiff_t count = 1) { instruction_ += count; }
  void jump() { instruction_ = frame_.routine->instructions + instruction_->index; }
  /// The frame only hears where it is before other code runs,
  void tell_frame() const {
    frame_.at = static_cast<ir::Address>(instruction_ - frame_.routine->instructions);
  }
  /// and that code may move it on, and move its operands.
  void look_again() {
    constants_ = frame_.routine->constants.data();
    registers_ = frame_.registers.data();
    instruction_ = frame_.routine->instructions + frame_.at;
  }

  [[nodiscard]] Step& step() const { return step_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const ir::Instruction& instruction() const { return *instruction_; }

  [[nodiscard]] const Value& operator[](ir::Operand which) const {
    return which.is_register() ? registers_[which.index()] : constants_[which.index()];
  }
  [[nodiscard]] const Value& a() const { return (*this)[instruction_->a]; }
  [[nodiscard]] const Value& b() const { return (*this)[instruction_->b]; }
  [[nodiscard]] const Value& c() const { return (*this)[instruction_->c]; }
  [[nodiscard]] Name name() const { return frame_.routine->names[instruction_->index]; }
  [[nodiscard]] Routine::Caches& caches() const {
    return frame_.routine->caches[instruction_->index];
  }

  /// Whether the result takes the place of the first operand.
  [[nodiscard]] bool replaces_a() const {
    return instruction_->a.is_register() && instruction_->a.index() == instruction_->target;
  }

  /// Writes the result.
  [[nodiscard, gnu::always_inline]] bool give(Value result) const {
    if (instruction_->target != ir::kAbsent) registers_[instruction_->target] = std::move(result);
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
  const Value* constants_ = nullptr;
  Value* registers_ = nullptr;
  const ir::Instruction* instruction_ = nullptr;
};

}  // namespace everypath::quick
