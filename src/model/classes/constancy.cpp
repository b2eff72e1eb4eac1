#include "model/classes/constancy.h"

#include <algorithm>

#include "model/symbolic/symbolic_type.h"
#include "model/tables/hash_table.h"

namespace everypath {
namespace {

bool is_constant_type(const SymbolicTypeRef& type) {
  if (type->form == SymbolicType::Form::kConstant) return true;
  return (type->kind < Kind::kList || type->kind == Kind::kFrozenSet) &&
         std::ranges::all_of(type->parts, is_constant_type);
}

bool is_constant_value(Step& step, const Value& value) {
  if (value.kind() <= Kind::kBytes) return true;
  const SymbolicTypeRef type = type_like(step, value);
  return type && is_constant_type(type);
}

}  // namespace

bool holds_only_constants(Step& step, const Value& container) {
  if (container.is(Kind::kTuple) || container.is(Kind::kList)) {
    const SymbolicTypeRef type = type_like(step, container);
    return type && std::ranges::all_of(type->parts, is_constant_type);
  }
  const auto& table = step.read<HashTable>(container);
  bool is_constant = !table.symbolic() ||
                     std::ranges::all_of(table.symbolic()->place().type().parts, is_constant_type);
  table.for_each_value(
      [&](const Value& held) { is_constant = is_constant && is_constant_value(step, held); });
  return is_constant;
}

bool may_hold_objects(Step& step, const Value& container) {
  const auto has_objects = [](const SymbolicType& type) {
    bool is_found = false;
    type.for_each_part([&](const SymbolicType& part) { is_found = is_found || part.is_object(); });
    return is_found;
  };
  if (container.is(Kind::kTuple) || container.is(Kind::kList)) {
    const SymbolicTypeRef type = type_like(step, container);
    return !type || has_objects(*type);
  }
  const auto& table = step.read<HashTable>(container);
  if (!table.symbolic() || !table.entries().empty() || !table.symbolic()->touched().empty())
    return true;
  return has_objects(table.symbolic()->place().type());
}

}  // namespace everypath
