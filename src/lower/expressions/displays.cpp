// Tuples, lists, sets, dicts and f-strings, written item by item.

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "lower/expressions/expressions.h"

namespace everypath::lowering {
namespace {

using ItemIterator = std::vector<ast::Expr>::const_iterator;

bool is_starred(const ast::Expr& item) { return item.is<ast::Starred>(); }

/// Evaluates items until a starred one, and moves `next` there.
std::vector<Operand> evaluate_plain_run(Unit& unit, ItemIterator& next, ItemIterator end) {
  std::vector<Operand> values;
  for (; next != end && !is_starred(*next); ++next) values.push_back(evaluate(unit, *next));
  return values;
}

Operand format_field(Unit& unit, const ast::Interpolation& field, Span span) {
  Builder& builder = unit.builder();
  const Register target = builder.temporary();
  const Builder::Within within(builder, span);
  const Operand value = evaluate(unit, *field.value);
  const Operand format = field.format ? evaluate(unit, *field.format) : builder.text("");
  return builder.runtime(target, "_native.format_field",
                         {value, builder.integer(field.conversion), format});
}

Operand interpolation(Unit& unit, const ast::Interpolation& field, Span span) {
  Builder& builder = unit.builder();
  const Register target = builder.temporary();
  const Builder::Within within(builder, span);
  const Operand value = evaluate(unit, *field.value);
  const Operand format = field.format ? evaluate(unit, *field.format) : builder.text("");
  const Operand conversion =
      field.conversion ? builder.text(std::string_view(&field.conversion, 1)) : builder.none();
  return builder.runtime(target, "runtime.template_strings.Interpolation",
                         {value, builder.text(field.source), conversion, format});
}

}  // namespace

bool has_starred(const std::vector<ast::Expr>& items) {
  return std::ranges::any_of(items, is_starred);
}

void lower_tuple(Unit& unit, const std::vector<ast::Expr>& items, Register target) {
  Builder& builder = unit.builder();
  if (has_starred(items)) {
    const Register list = builder.temporary();
    lower_list(unit, items, list);
    builder.runtime(target, "runtime.spread.to_tuple", {Operand::in(list)});
    return;
  }
  builder.emit({.opcode = Opcode::kMakeTuple,
                .target = target,
                .list = builder.list(evaluate_each(unit, items))});
}

void lower_list(Unit& unit, const std::vector<ast::Expr>& items, Register target) {
  Builder& builder = unit.builder();
  auto next = items.begin();
  std::vector<Operand> first = evaluate_plain_run(unit, next, items.end());
  const Operand list =
      builder.emit({.opcode = Opcode::kMakeList,
                    .target = next == items.end() ? target : builder.scratch(target),
                    .list = builder.list(std::move(first))});
  for (; next != items.end(); ++next) {
    const Builder::Within within(builder, next->span);
    if (const auto* starred = next->as<ast::Starred>()) {
      builder.runtime(kAbsent, "runtime.spread.extend", {list, evaluate(unit, *starred->value)});
    } else {
      builder.emit({.opcode = Opcode::kAppend, .a = list, .b = evaluate(unit, *next)});
    }
  }
  builder.move(target, list);
}

void lower_set(Unit& unit, const std::vector<ast::Expr>& items, Register target) {
  Builder& builder = unit.builder();
  const Operand set = builder.emit({.opcode = Opcode::kMakeSet, .target = builder.scratch(target)});
  for (auto next = items.begin(); next != items.end();) {
    for (const Operand item : evaluate_plain_run(unit, next, items.end())) {
      builder.runtime(kAbsent, "_native.set_add", {set, item});
    }
    if (next == items.end()) break;
    const Operand more = evaluate(unit, *(next++)->as<ast::Starred>()->value);
    builder.runtime(kAbsent, "runtime.spread.add_all", {set, more});
  }
  const auto varies = [](const ast::Expr& item) {
    return item.is<ast::Name>() || item.is<ast::Call>() || item.is<ast::Starred>();
  };
  if (std::ranges::none_of(items, varies))
    builder.runtime(kAbsent, "_native.set_end_display", {set});
  builder.move(target, set);
}

void lower_dict(Unit& unit, const ast::Dict& dict, Register target) {
  Builder& builder = unit.builder();
  const Operand result =
      builder.emit({.opcode = Opcode::kMakeDict, .target = builder.scratch(target)});
  // As in CPython, a run of entries is evaluated before the first of its keys is hashed.
  std::vector<std::pair<Operand, Operand>> entries;
  const auto insert_entries = [&] {
    for (const auto& [key, value] : std::exchange(entries, {})) {
      builder.emit({.opcode = Opcode::kSetItem, .a = result, .b = key, .c = value});
    }
  };
  for (const ast::DictItem& item : dict.items) {
    if (item.key) {
      const Operand key = evaluate(unit, *item.key);
      entries.emplace_back(key, evaluate(unit, *item.value));
    } else {
      insert_entries();
      builder.runtime(kAbsent, "runtime.spread.update", {result, evaluate(unit, *item.value)});
    }
  }
  insert_entries();
  builder.move(target, result);
}

void lower_f_string(Unit& unit, const ast::JoinedStr& joined, Register target) {
  Builder& builder = unit.builder();
  std::vector<Operand> parts;
  for (const ast::Expr& part : joined.parts) {
    const auto* field = part.as<ast::Interpolation>();
    const auto lower_field = joined.is_template ? interpolation : format_field;
    parts.push_back(field ? lower_field(unit, *field, part.span) : evaluate(unit, part));
  }
  if (joined.is_template) {
    builder.runtime(target, "runtime.template_strings.Template", std::move(parts));
  } else if (parts.size() > 1) {
    builder.runtime(target, "_native.concatenate", std::move(parts));
  } else {
    builder.move(target, parts.empty() ? builder.text("") : parts.front());
  }
}

}  // namespace everypath::lowering
