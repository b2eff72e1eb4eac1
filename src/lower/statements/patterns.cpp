// `match`. What takes a subject apart is in the prelude's `runtime.patterns`.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lower/expressions/expressions.h"
#include "lower/statements/statements.h"

namespace everypath::lowering {
namespace {

/// Tests one case's pattern. Its names are bound only once the whole of it has matched.
class PatternLowering {
 public:
  PatternLowering(Unit& unit, const ast::Pattern& root) : unit_(unit), builder_(unit.builder()) {
    reserve_captures(root);
  }

  /// Jumps to `mismatch`, or falls through.
  void match(const ast::Pattern& pattern, Operand subject, Label mismatch) {
    const Builder::Within within(builder_, pattern.span);
    switch (pattern.kind) {
      case ast::Pattern::Kind::kValue:
      case ast::Pattern::Kind::kSingleton:
        return match_value(pattern, subject, mismatch);
      case ast::Pattern::Kind::kSequence:
        return match_sequence(pattern, subject, mismatch);
      case ast::Pattern::Kind::kMapping:
        return match_mapping(pattern, subject, mismatch);
      case ast::Pattern::Kind::kClass:
        return match_class(pattern, subject, mismatch);
      case ast::Pattern::Kind::kOr:
        return match_any(pattern, subject, mismatch);
      case ast::Pattern::Kind::kAs:
      case ast::Pattern::Kind::kStar:
        if (!pattern.children.empty()) match(pattern.children.front(), subject, mismatch);
        if (!pattern.name.empty()) builder_.move(captures_.at(pattern.name), subject);
    }
  }

  void bind_captures() {
    for (const auto& [name, slot] : captures_) unit_.store(name, Operand::in(slot));
  }

 private:
  void reserve_captures(const ast::Pattern& pattern) {
    if (!pattern.name.empty() && !captures_.contains(pattern.name)) {
      captures_[pattern.name] = builder_.temporary();
    }
    for (const ast::Pattern& child : pattern.children) reserve_captures(child);
  }

  Operand is_identical(Operand left, Operand right) {
    return builder_.emit(
        {.opcode = Opcode::kIs, .target = builder_.temporary(), .a = left, .b = right});
  }

  Operand tuple_of(std::vector<Operand> items) {
    return builder_.emit({.opcode = Opcode::kMakeTuple,
                          .target = builder_.temporary(),
                          .list = builder_.list(std::move(items))});
  }

  void match_value(const ast::Pattern& pattern, Operand subject, Label mismatch) {
    const Operand value = evaluate(unit_, pattern.values.front());
    if (pattern.kind == ast::Pattern::Kind::kSingleton) {
      builder_.jump_if(false, is_identical(subject, value), mismatch);
      return;
    }
    const Operand equal = builder_.emit({.opcode = Opcode::kCompare,
                                         .variant = static_cast<std::uint8_t>(CompareOp::kEqual),
                                         .target = builder_.temporary(),
                                         .a = subject,
                                         .b = value});
    builder_.jump_if(false, truth_of(builder_, equal), mismatch);
  }

  /// `function` gives one part for each child of the pattern, or None.
  void match_parts(const ast::Pattern& pattern, std::string_view function,
                   std::vector<Operand> arguments, Label mismatch) {
    const Operand parts = builder_.runtime(builder_.temporary(), function, std::move(arguments));
    builder_.jump_if(true, is_identical(parts, builder_.none()), mismatch);
    const Register part = builder_.temporary();
    for (std::size_t i = 0; i < pattern.children.size(); ++i) {
      match(pattern.children[i], builder_.item(part, parts, i), mismatch);
    }
  }

  void match_sequence(const ast::Pattern& pattern, Operand subject, Label mismatch) {
    const std::vector<ast::Pattern>& children = pattern.children;
    const auto star = std::ranges::find(children, ast::Pattern::Kind::kStar, &ast::Pattern::kind);
    const Operand before = builder_.integer(star - children.begin());
    const Operand after =
        star == children.end() ? builder_.none() : builder_.integer(children.end() - star - 1);
    const auto is_wildcard = [](const ast::Pattern& child) {
      return (child.kind == ast::Pattern::Kind::kAs || child.kind == ast::Pattern::Kind::kStar) &&
             child.name.empty() && child.children.empty();
    };
    const bool has_bare_star = star != children.end() && is_wildcard(*star);
    if (!has_bare_star && !std::ranges::all_of(children, is_wildcard)) {
      return match_parts(pattern, "runtime.patterns.sequence_items", {subject, before, after},
                         mismatch);
    }
    // Here CPython does not iterate. It reads by index just the items that it needs.
    const Operand fits = builder_.runtime(builder_.temporary(), "runtime.patterns.has_length",
                                          {subject, before, after});
    builder_.jump_if(false, fits, mismatch);
    const Register part = builder_.temporary();
    for (auto child = children.begin(); child != children.end(); ++child) {
      if (is_wildcard(*child)) continue;
      const Operand index =
          builder_.integer(child - (child < star ? children.begin() : children.end()));
      match(*child, builder_.runtime(part, "runtime.patterns.item_at", {subject, index}), mismatch);
    }
  }

  void match_mapping(const ast::Pattern& pattern, Operand subject, Label mismatch) {
    const Operand size = builder_.integer(std::ssize(pattern.values));
    const Operand fits =
        builder_.runtime(builder_.temporary(), "runtime.patterns.is_mapping", {subject, size});
    builder_.jump_if(false, fits, mismatch);
    const Operand keys = tuple_of(evaluate_each(unit_, pattern.values));
    match_parts(pattern, "runtime.patterns.mapping_values", {subject, keys}, mismatch);
    if (pattern.name.empty()) return;
    builder_.runtime(captures_.at(pattern.name), "runtime.patterns.mapping_rest", {subject, keys});
  }

  void match_class(const ast::Pattern& pattern, Operand subject, Label mismatch) {
    const Operand type = evaluate(unit_, pattern.values.front());
    const Operand positional =
        builder_.integer(std::ssize(pattern.children) - std::ssize(pattern.keywords));
    std::vector<Operand> names;
    for (const std::string& keyword : pattern.keywords) names.push_back(builder_.text(keyword));
    match_parts(pattern, "runtime.patterns.class_attributes",
                {subject, type, positional, tuple_of(std::move(names))}, mismatch);
  }

  void match_any(const ast::Pattern& pattern, Operand subject, Label mismatch) {
    const Label matched = builder_.label();
    for (std::size_t i = 0; i + 1 < pattern.children.size(); ++i) {
      const Label next = builder_.label();
      match(pattern.children[i], subject, next);
      builder_.jump(matched);
      builder_.place(next);
    }
    match(pattern.children.back(), subject, mismatch);
    builder_.place(matched);
  }

  Unit& unit_;
  Builder& builder_;
  std::map<std::string, Register> captures_;
};

}  // namespace

void lower_match(Unit& unit, const ast::Match& statement) {
  Builder& builder = unit.builder();
  const Operand subject = evaluate_into(unit, statement.subject, builder.temporary());
  const Label done = builder.label();
  for (const ast::Case& option : statement.cases) {
    const Builder::Within within(builder, option.header);
    const Label next = builder.label();
    PatternLowering pattern(unit, option.pattern);
    pattern.match(option.pattern, subject, next);
    pattern.bind_captures();
    if (option.guard) branch(unit, *option.guard, false, next);
    lower_block(unit, option.body);
    builder.jump(done);
    builder.place(next);
  }
  builder.place(done);
}

}  // namespace everypath::lowering
