#include "model/classes/constancy.h"

#include <algorithm>

#include "model/classes/hierarchy.h"
#include "model/operations.h"
#include "model/symbolic/symbolic_input.h"
#include "model/symbolic/symbolic_type.h"
#include "model/tables/hash_table.h"

namespace everypath {
namespace {

bool is_constant_type(Step& step, const SymbolicType& type);
bool is_constant_value(Step& step, const Value& value);

/// Whether a deep copy of it is the object itself.
bool is_never_copied(Step& step, const Value& object) {
  if (object.is(Kind::kInstance))
    return find_in_type(step, class_of(step, object), "_member_map_").is_bound();
  return object.is(Kind::kType) || object.is(Kind::kClass) || object.is(Kind::kFunction) ||
         object.is(Kind::kNative);
}

bool has_constant_parts(Step& step, const SymbolicType& type) {
  return std::ranges::all_of(
      type.parts, [&](const SymbolicTypeRef& part) { return is_constant_type(step, *part); });
}

bool is_constant_type(Step& step, const SymbolicType& type) {
  // In a proof, these two forms also stand for objects that can change.
  if (type.form == SymbolicType::Form::kConstant)
    return is_never_copied(step, type.value) || is_constant_value(step, type.value);
  if (type.form == SymbolicType::Form::kPointer) return is_constant_type(step, type.place->type());
  return (type.kind < Kind::kList || type.kind == Kind::kFrozenSet) &&
         has_constant_parts(step, type);
}

bool is_constant_value(Step& step, const Value& value) {
  if (value.kind() <= Kind::kBytes) return true;
  const SymbolicTypeRef type = type_like(step, value);
  return type && is_constant_type(step, *type);
}

}  // namespace

bool holds_only_constants(Step& step, const Value& container) {
  if (container.is(Kind::kTuple) || container.is(Kind::kList)) {
    const SymbolicTypeRef type = type_like(step, container);
    return type && has_constant_parts(step, *type);
  }
  const auto& table = step.read<HashTable>(container);
  bool is_constant =
      !table.symbolic() || has_constant_parts(step, table.symbolic()->place().type());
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
