// What can be assigned to or deleted.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "lower/expressions/expressions.h"
#include "syntax/walk.h"

namespace everypath::lowering {
namespace {

/// The register that is the target itself, or absent.
Register home_of(const Unit& unit, const ast::Expr& target) {
  const auto* name = target.as<ast::Name>();
  return name ? unit.register_of(name->id) : kAbsent;
}

/// An attribute or item whose object and index have been evaluated.
class Member {
 public:
  Member(Unit& unit, const ast::Expr& target) : builder_(unit.builder()) {
    if (const auto* attribute = target.as<ast::Attribute>()) {
      object_ = evaluate(unit, *attribute->object);
      name_ = builder_.name(unit.mangled(attribute->name));
    } else {
      object_ = evaluate(unit, *target.as<ast::Subscript>()->object);
      index_ = evaluate(unit, *target.as<ast::Subscript>()->index);
    }
  }

  Operand get() {
    return builder_.emit({.opcode = is_item() ? Opcode::kGetItem : Opcode::kGetAttribute,
                          .target = builder_.temporary(),
                          .a = object_,
                          .b = index_,
                          .index = name_});
  }

  void set(Operand value) {
    if (is_item()) {
      builder_.emit({.opcode = Opcode::kSetItem, .a = object_, .b = index_, .c = value});
    } else {
      builder_.emit({.opcode = Opcode::kSetAttribute, .a = object_, .b = value, .index = name_});
    }
  }

  void erase() {
    builder_.emit({.opcode = is_item() ? Opcode::kDeleteItem : Opcode::kDeleteAttribute,
                   .a = object_,
                   .b = index_,
                   .index = name_});
  }

 private:
  [[nodiscard]] bool is_item() const { return name_ == kAbsent; }

  Builder& builder_;
  Operand object_;
  Operand index_;
  std::uint32_t name_ = kAbsent;
};

/// A tuple with one item for each of `targets`.
Operand unpack_for(Builder& builder, const std::vector<ast::Expr>& targets, Operand value) {
  const auto star = std::ranges::find_if(targets, &ast::Expr::is<ast::Starred>);
  if (star == targets.end()) {
    return builder.emit({.opcode = Opcode::kUnpack,
                         .target = builder.temporary(),
                         .a = value,
                         .index = static_cast<std::uint32_t>(targets.size())});
  }
  return builder.runtime(
      builder.temporary(), "runtime.spread.unpack",
      {value, builder.integer(star - targets.begin()), builder.integer(targets.end() - star - 1)});
}

void assign_each(Unit& unit, const std::vector<ast::Expr>& targets, Operand value) {
  Builder& builder = unit.builder();
  const Operand items = unpack_for(builder, targets, value);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const auto* starred = targets[i].as<ast::Starred>();
    const ast::Expr& target = starred ? *starred->value : targets[i];
    assign(unit, target, builder.item(builder.or_temporary(home_of(unit, target)), items, i));
  }
}

/// `a, b = c, d` needs no tuple.
void assign_in_parallel(Unit& unit, const std::vector<ast::Expr>& targets,
                        const std::vector<ast::Expr>& values) {
  std::vector<Operand> copies;
  for (const ast::Expr& value : values) {
    const Register copy = unit.builder().temporary();
    // No target is assigned before the first value is used.
    const bool is_safe = copies.empty() || constant_of(value);
    copies.push_back(is_safe ? evaluate(unit, value, copy) : evaluate_into(unit, value, copy));
  }
  for (std::size_t i = 0; i < targets.size(); ++i) assign(unit, targets[i], copies[i]);
}

Operand apply_in_place(Unit& unit, const ast::AugAssign& assignment, Operand old, Register target) {
  return unit.builder().emit({.opcode = Opcode::kInPlace,
                              .variant = static_cast<std::uint8_t>(assignment.op),
                              .target = unit.builder().or_temporary(target),
                              .a = old,
                              .b = evaluate(unit, assignment.value)});
}

}  // namespace

void assign(Unit& unit, const ast::Expr& target, Operand value) {
  const Builder::Within within(unit.builder(), target.span);
  if (const auto* name = target.as<ast::Name>()) {
    unit.store(name->id, value);
  } else if (const std::vector<ast::Expr>* items = ast::unpacked_items(target)) {
    assign_each(unit, *items, value);
  } else {
    Member(unit, target).set(value);
  }
}

void lower_assignment(Unit& unit, const ast::Expr& target, const ast::Expr& value) {
  const std::vector<ast::Expr>* targets = ast::unpacked_items(target);
  const std::vector<ast::Expr>* values = ast::unpacked_items(value);
  if (targets && values && targets->size() == values->size() && !has_starred(*targets) &&
      !has_starred(*values)) {
    assign_in_parallel(unit, *targets, *values);
  } else {
    assign(unit, target, evaluate(unit, value, home_of(unit, target)));
  }
}

void lower_augmented_assignment(Unit& unit, const ast::AugAssign& assignment) {
  const ast::Expr& target = assignment.target;
  if (target.is<ast::Name>()) {
    const Operand old = evaluate(unit, target);
    assign(unit, target, apply_in_place(unit, assignment, old, home_of(unit, target)));
    return;
  }
  Builder& builder = unit.builder();
  const Span statement = builder.span();
  const Builder::Within at_target(builder, target.span);
  Member member(unit, target);
  const Operand old = member.get();
  {
    const Builder::Within at_statement(builder, statement);
    apply_in_place(unit, assignment, old, old.index());
  }
  member.set(old);
}

void lower_deletion(Unit& unit, const ast::Expr& target) {
  const Builder::Within within(unit.builder(), target.span);
  if (const auto* name = target.as<ast::Name>()) {
    unit.erase(name->id);
  } else if (const std::vector<ast::Expr>* items = ast::unpacked_items(target)) {
    for (const ast::Expr& item : *items) lower_deletion(unit, item);
  } else {
    Member(unit, target).erase();
  }
}

}  // namespace everypath::lowering
