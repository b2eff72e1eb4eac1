#include "model/classes/attribute_cache.h"

#include <algorithm>

#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/layout.h"
#include "model/classes/members.h"
#include "model/classes/named_types.h"
#include "model/operations.h"
#include "model/tables/table_type.h"
#include "model/type.h"

namespace everypath {
namespace {

using Definition = AttributeCache::Definition;

bool is_readable(Step& step, const Value& value) {
  return !value.is_on_heap() || step.readable<Object>(value) != nullptr;
}

bool has_readable_ancestry(Step& step, const Value& type) {
  const auto* defined = type.is(Kind::kClass) ? step.readable<Class>(type) : nullptr;
  return defined && std::ranges::all_of(defined->ancestors, [&](const Value& ancestor) {
           return is_readable(step, ancestor);
         });
}

/// Where the first class of the ancestry that has the name holds it.
const Value* definition_in_classes(Step& step, const Value& type, Name name) {
  const auto& defined = step.read<Class>(type);
  const Value* found = defined.attributes.find(name);
  for (const Value& ancestor : defined.ancestors) {
    if (!found && ancestor.is(Kind::kClass))
      found = step.read<Class>(ancestor).attributes.find(name);
  }
  return found;
}

Definition classify(Step& step, const Value& definition, Name name) {
  if (!definition.is_bound()) return Definition::kNone;
  if (definition.kind() < Kind::kNone || definition.is(Kind::kMember) ||
      !is_readable(step, definition))
    return Definition::kOther;
  if (definition.is(Kind::kFunction)) {
    if (!is_readable(step, step.read<Function>(definition).module)) return Definition::kOther;
    return stands_for_built_in(step, definition) ? Definition::kValue : Definition::kFunction;
  }
  if (!definition.is(Kind::kInstance)) return Definition::kValue;
  if (is_exactly(class_of(step, definition), property_type())) return Definition::kProperty;
  const bool is_slot = is_slot_descriptor(step, definition);
  return is_slot && slot_of(step, definition).name == name ? Definition::kSlot : Definition::kOther;
}

}  // namespace

void AttributeCache::look_at_class(Step& step, const Value& type, Name name) {
  class_version_ = step.class_version();
  type_ = type;
  for_reading_ = Definition::kOther;
  is_stored_plainly_ = false;
  if (!has_readable_ancestry(step, type) || &built_in_base(step, type) == &alias_type()) return;

  const Value first = find_in_type(step, type, name);
  definition_ = definition_in_classes(step, type, name);
  if (first.is_bound() && (!definition_ || !same(first, *definition_))) return;
  const Definition found = classify(step, first, name);
  if (!find_override(step, type, "__getattribute__").is_bound()) for_reading_ = found;
  // If a getter raises `AttributeError`, that hook has its turn.
  if (found == Definition::kProperty && find_override(step, type, "__getattr__").is_bound())
    for_reading_ = Definition::kOther;
  const bool has_room =
      found == Definition::kSlot || (step.read<Class>(type).is_open &&
                                     found != Definition::kOther && found != Definition::kProperty);
  is_stored_plainly_ = has_room && !find_override(step, type, "__setattr__").is_bound();
}

void AttributeCache::look_at_attributes(const Attributes& attributes, Name name) {
  layout_ = attributes.layout();
  position_ = static_cast<std::uint32_t>(attributes.position_of(name).value_or(kAbsent));
  is_in_place_ = !attributes.position_of(kAssignedDict);
}

void AttributeCache::look_at_built_in(const Value& object, Name name) {
  kind_ = object.kind();
  const bool has_one_type = (kind_ >= Kind::kBool && kind_ <= Kind::kRange) ||
                            kind_ == Kind::kList || kind_ == Kind::kDict || is_set(object);
  native_ =
      has_one_type && !is_dunder(name) ? find_native_method(behaviour_of(object), name) : nullptr;
}

}  // namespace everypath
