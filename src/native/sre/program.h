#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "native/sre/expression.h"

namespace everypath::sre {

using Address = std::uint32_t;

/// A node in the graph that the matchers walk. `source` holds its operands.
struct Instruction {
  enum class Op : std::uint8_t {
    kLetter,
    kRun,  // a repeat of one character
    kAnchor,
    kSplit,  // tries `next`, and then `other`
    kOpenGroup,
    kCloseGroup,
    kEnterLoop,
    kLoop,    // runs a round at `other`, which comes back here, or leaves for `next`
    kAtomic,  // these two run `other` up to its kReturn
    kLook,
    kReturn,
    kBackreference,
    kConditional,  // goes to `next` if the group has taken part, else to `other`
    kAccept,
  };

  Op op = Op::kAccept;
  const Expression* source = nullptr;
  Address next = 0;
  Address other = 0;
  std::uint32_t loop = 0;
};

/// A compiled pattern.
class Program {
 public:
  explicit Program(SyntaxTree tree);

  [[nodiscard]] const Expression& root() const { return tree_->root; }
  [[nodiscard]] const std::vector<Group>& groups() const { return tree_->groups; }
  [[nodiscard]] const Instruction& operator[](Address address) const { return code_[address]; }
  [[nodiscard]] Address entry() const { return entry_; }
  [[nodiscard]] std::size_t loops() const { return loops_; }
  [[nodiscard]] std::size_t last_group_slot() const { return 2 * groups().size(); }
  /// Whether it can match only at the start of a text.
  [[nodiscard]] bool is_anchored() const;
  /// Whether a group takes part in each match. It may miss a truth.
  [[nodiscard]] bool always_captures(std::uint32_t group) const {
    return group == 0 || root().always_captures(group);
  }
  /// It holds of each character in the text of a group.
  [[nodiscard]] Bool may_capture(std::uint32_t group, const Int& letter) const;

 private:
  /// Gives the address of code that matches `expression` and goes on at `next`.
  Address emit(const Expression& expression, Address next);
  Address emit_repeat(const Expression& repeat, Address next);
  Address add(Instruction instruction);

  std::unique_ptr<const SyntaxTree> tree_;  // instructions point into it
  std::vector<Instruction> code_;
  std::uint32_t loops_ = 0;
  Address entry_ = 0;
};

}  // namespace everypath::sre
