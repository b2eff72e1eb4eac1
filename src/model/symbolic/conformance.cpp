#include "model/symbolic/conformance.h"

#include <algorithm>

#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/symbolic_input.h"

namespace everypath {
namespace {

bool has_only_its_fields(Step& step, const Value& object, const SymbolicType& record) {
  std::size_t found = 0;
  for (const auto& [name, value] : step.read<Instance>(object).attributes.entries()) {
    if (!value.is_bound()) continue;
    const auto field = std::ranges::find(record.names, name.text());
    if (field == record.names.end()) return false;
    const SymbolicType& part =
        *record.parts[static_cast<std::size_t>(field - record.names.begin())];
    if (!conforms(step, value, part)) return false;
    ++found;
  }
  return found == record.names.size() || step.read<Instance>(object).payload.is_bound();
}

bool items_conform(Step& step, const Value& sequence, const SymbolicType& type) {
  const Sequence items = items_of(step, sequence);
  if (!items.items()) {
    const SymbolicTypeRef like = type_like(step, sequence);
    if (!like || type.form != SymbolicType::Form::kSequence) return true;
    return std::ranges::all_of(like->parts[0]->options(), [&](const SymbolicTypeRef& item) {
      return item->is_object() || item->kind == Kind::kBool ||
             type.parts[0]->resolved().admits(item->kind);
    });
  }
  const bool is_uniform = type.form == SymbolicType::Form::kSequence;
  if (!is_uniform && items.items()->size() != type.parts.size()) return false;
  std::size_t at = 0;
  return std::ranges::all_of(*items.items(), [&](const Value& item) {
    return conforms(step, item, *type.parts[is_uniform ? 0 : at++]);
  });
}

bool object_conforms(Step& step, const Value& value, const SymbolicType& type) {
  if (!value.is_on_heap()) return false;
  if (type.kind == Kind::kDict) return value.is(Kind::kDict);
  const Value& wanted = type.instance_of.is_bound() ? type.instance_of : type.value;
  if (!wanted.is(Kind::kClass) && !wanted.is(Kind::kType)) return true;
  if (!same(class_of(step, value), wanted)) return false;
  return type.form != SymbolicType::Form::kRecord || has_only_its_fields(step, value, type);
}

}  // namespace

bool conforms(Step& step, const Value& value, const SymbolicType& type) {
  const Step::Descent descent(step);
  if (value.is(Kind::kDeferred) || descent.is_too_deep()) return true;
  switch (type.form) {
    case SymbolicType::Form::kConstant:
      return same(value, type.value) || (value.is(Kind::kStr) && type.value.is(Kind::kStr) &&
                                         constant_text(value) == constant_text(type.value));
    case SymbolicType::Form::kUnion:
      return std::ranges::any_of(type.parts, [&](const SymbolicTypeRef& option) {
        return conforms(step, value, *option);
      });
    case SymbolicType::Form::kReference:
      return type.target ? conforms(step, value, *type.target) : value.is(Kind::kInstance);
    case SymbolicType::Form::kInt:
      return value.is_integral() && (type.range == Interval() ||
                                     hull(type.range, step.bounds(value.as_int())) == type.range);
    case SymbolicType::Form::kSequence:
    case SymbolicType::Form::kTuple:
      return value.is(type.kind) &&
             (value.is(Kind::kStr) || value.is(Kind::kBytes) || items_conform(step, value, type));
    case SymbolicType::Form::kRecord:
    case SymbolicType::Form::kBuilt:
      return object_conforms(step, value, type);
    default:
      return value.is(type.kind);
  }
}

}  // namespace everypath
