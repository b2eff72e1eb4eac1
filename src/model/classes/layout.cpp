#include "model/classes/layout.h"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "model/classes/construction.h"
#include "model/classes/hierarchy.h"
#include "model/classes/members.h"
#include "model/classes/named_types.h"
#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/hash_table.h"
#include "model/tables/table_cursor.h"
#include "model/text/methods.h"
#include "support/mangling.h"
#include "support/python_rules.h"

namespace everypath {
namespace {

std::vector<Name> slots_of_type(Step& step, const Value& type) {
  return type.is(Kind::kClass) ? step.read<Class>(type).slots : std::vector<Name>();
}

/// The nearest of `type` and its ancestors that makes instances larger.
Value solid_base(Step& step, const Value& type) {
  if (type.is(Kind::kType)) {
    const Type* solid = &type.as_type();
    while (is_exception_type(*solid) && !has_fields_of_its_own(*solid)) solid = solid->base();
    return Value(*solid);
  }
  const auto& defined = step.read<Class>(type);
  const Value base = best_base(step, defined.bases);
  return defined.slots.size() > slots_of_type(step, base).size() ? type : solid_base(step, base);
}

std::vector<Value> declared_slots(Step& step, const Value& written) {
  const Value declared = payload_of(step, written);
  if (declared.is(Kind::kStr)) return {declared};
  if (declared.is(Kind::kTuple) || declared.is(Kind::kList))
    return items_of(step, declared).enumerate(step);
  if (!declared.is(Kind::kDict) && !declared.is(Kind::kSet) && !declared.is(Kind::kFrozenSet) &&
      !declared.is(Kind::kDictView)) {
    if (!find_in_type(step, class_of(step, written), "__iter__").is_bound())
      step.raise(Error::kTypeError, "'{}' object is not iterable", type_name(step, written));
    step.unsupported("__slots__ that are a {} are not modelled", type_name(step, written));
  }
  const bool is_view = declared.is(Kind::kDictView);
  if (is_view && step.read<DictView>(declared).part != TablePart::kKeys)
    step.unsupported("__slots__ that are a {} are not modelled", type_name(step, written));
  std::vector<Value> names;
  for (const HashTable::Entry& entry :
       step.read<HashTable>(is_view ? step.read<DictView>(declared).dict : declared).entries()) {
    if (entry.key.is_bound()) names.push_back(entry.key);
  }
  return names;
}

/// Instances of these have their items at their end, which leaves no room for slots.
bool varies_in_size(const Type& type) {
  return &type == &int_type() || &type == &bytes_type() || &type == &tuple_type() ||
         &type == &type_type();
}

bool has_dict(Step& step, const Value& type) {
  return find_in_type(step, type, "__dict__").is_bound();
}

bool has_weak_references(Step& step, const Value& type) {
  const Type& built_in = built_in_base(step, type);
  return &built_in == &set_type() || &built_in == &frozenset_type() || &built_in == &type_type() ||
         find_in_type(step, type, "__weakref__").is_bound();
}

void add_field(Class& made, Name name) {
  if (!made.attributes.find(name))
    made.attributes.set(name, {Kind::kMember, *new Member(object_type(), name)});
}

}  // namespace

Value best_base(Step& step, Values bases) {
  if (bases.size() == 1) return bases[0];
  Value best = bases[0];
  Value widest = solid_base(step, best);
  for (const Value& base : bases.subspan(1)) {
    Value solid = solid_base(step, base);
    if (is_subclass(step, widest, solid)) continue;
    if (!is_subclass(step, solid, widest))
      step.raise(Error::kTypeError, "multiple bases have instance lay-out conflict");
    best = base;
    widest = std::move(solid);
  }
  return best;
}

std::vector<Name> lay_out(Step& step, Class& made) {
  const Value base = best_base(step, made.bases);
  const bool is_packed = varies_in_size(built_in_base(step, base));
  const Value* declared = made.attributes.find("__slots__");
  const auto some_base = [&](auto test) {
    return std::ranges::any_of(made.bases, [&](const Value& each) { return test(step, each); });
  };
  bool wants_dict = !declared;
  bool wants_weak_references = !declared;
  std::vector<Name> added;
  for (const Value& slot : declared ? declared_slots(step, *declared) : std::vector<Value>()) {
    const Name written = name_in(step, slot, "__slots__ items");
    const bool has_room = step.python().has(rules::kTuplesTakeSlots) &&
                          (written == "__dict__" || written == "__weakref__" ||
                           is_subclass(step, base, Value(tuple_type())));
    if (is_packed && !has_room) {
      step.raise(Error::kTypeError, "nonempty __slots__ not supported for subtype of '{}'",
                 class_name(step, base));
    }
    if (!step.decide(text_methods::isidentifier(step, Arguments({&slot, 1})).as_bool()))
      step.raise(Error::kTypeError, "__slots__ must be identifiers");
    if (written == "__dict__") {
      if (std::exchange(wants_dict, true) || has_dict(step, base))
        step.raise(Error::kTypeError, "__dict__ slot disallowed: we already got one");
    } else if (written == "__weakref__") {
      if (std::exchange(wants_weak_references, true) || has_weak_references(step, base))
        step.raise(Error::kTypeError, "__weakref__ slot disallowed: we already got one");
    } else {
      added.push_back(step.intern(mangled(made.name, written.text())));
      if (made.attributes.find(added.back())) {
        step.raise(Error::kValueError, "'{}' in __slots__ conflicts with class variable",
                   added.back().text());
      }
    }
  }
  std::ranges::sort(added, {}, &Name::text);
  made.slots = slots_of_type(step, base);
  made.slots.insert(made.slots.end(), added.begin(), added.end());
  // Their descriptors come first, but need the class to exist.
  for (const Name name : added) made.attributes.set(name, Value::none());
  made.is_open = wants_dict || some_base(has_dict);
  if (made.is_open && !has_dict(step, base)) add_field(made, "__dict__");
  if ((wants_weak_references || some_base(has_weak_references)) && !is_packed &&
      !has_weak_references(step, base)) {
    add_field(made, "__weakref__");
  }
  return added;
}

bool have_one_layout(Step& step, const Value& first, const Value& second) {
  if (!first.is(Kind::kClass) || !second.is(Kind::kClass)) return false;
  const auto built_in_part = [&](const Value& type) {
    return solid_base(step, Value(built_in_base(step, type)));
  };
  return same(built_in_part(first), built_in_part(second)) &&
         step.read<Class>(first).slots == step.read<Class>(second).slots &&
         has_dict(step, first) == has_dict(step, second) &&
         has_weak_references(step, first) == has_weak_references(step, second);
}

// A descriptor's one attribute has the slot's name, and holds the class that declares it.

Value make_slot_descriptor(Step& step, const Slot& slot) {
  Attributes described;
  described.set(slot.name, slot.owner);
  return make_instance(step, Value(slot_type()), std::move(described));
}

bool is_slot_descriptor(Step& step, const Value& value) {
  return value.is(Kind::kInstance) && is_exactly(step.read<Instance>(value).type, slot_type());
}

Slot slot_of(Step& step, const Value& descriptor) {
  const auto& [name, owner] = step.read<Instance>(descriptor).attributes.entries().front();
  return {name, owner};
}

}  // namespace everypath
