#include "model/classes/namespaces.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "model/classes/attributes.h"
#include "model/classes/construction.h"
#include "model/classes/hierarchy.h"
#include "model/classes/layout.h"
#include "model/classes/members.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/symbolic_input.h"
#include "model/tables/hash_table.h"
#include "model/tables/lookup.h"
#include "model/tables/tables.h"
#include "model/type.h"
#include "support/ranges.h"

namespace everypath {
namespace {

/// The dict into which an instance has moved its attributes, since one has a symbolic name. Unlike
/// an assigned dict, it is also what the earlier views show.
constexpr Name kSpilledDict = "__everypath_spilled__";
constexpr Name kViewed = "__everypath_holder__";
/// Goes before the name of an entry of `__dict__` that a slot or a field hides.
constexpr std::string_view kShadowed = "__everypath_shadowed_";

bool belongs_to_engine(Name name) {
  return name.text().starts_with("__everypath_") || name == "__unmodelled__";
}

/// Whether CPython keeps the attribute in the object itself, and not in its `__dict__`.
bool is_kept_apart(Step& step, const Value& holder, Name name) {
  if (belongs_to_engine(name)) return true;
  if (holder.is(Kind::kClass) || holder.is(Kind::kModule)) return false;
  const Value type = class_of(step, holder);
  const Value definition = find_in_type(step, type, name);
  if (definition.is(Kind::kMember)) {
    const bool is_docstring = name == "__doc__" && holder.is(Kind::kInstance);
    return role_of(definition.as<Member>()) == MemberRole::kField && !is_docstring;
  }
  if (!type.is(Kind::kClass) || !definition.is(Kind::kInstance)) return false;
  const std::vector<Name>& slots = step.read<Class>(type).slots;
  return contains(slots, name);
}

/// The object whose attributes `value` shows, or null if it is no such view.
const Value* viewed_by(Step& step, const Value& value) {
  return value.is(Kind::kInstance) ? step.read<Instance>(value).attributes.find(kViewed) : nullptr;
}

/// What holds the `__dict__` of an object: the object, another one, or a dict.
Value storage_of(Step& step, const Value& object) {
  if (object.is(Kind::kClass) || object.is(Kind::kModule)) return object;
  const Value* assigned = own_attributes(step, object)->find(kAssignedDict);
  if (!assigned) return object;
  const Value* viewed = viewed_by(step, *assigned);
  return viewed ? *viewed : payload_of(step, *assigned);
}

Lookup look_up_name(Step& step, const Value& dict, Name name) {
  Lookup lookup(step, dict, make_str(name.text()));
  if (lookup.needs_python()) step.unsupported("a __dict__ with such keys is not modelled");
  return lookup;
}

Value find_listed(Step& step, const Value& holder, Name name) {
  if (holder.is(Kind::kType)) return find_member(step, holder.as_type(), name);
  const Value* found = own_attributes(step, holder)->find(name);
  return found ? undefer(step, *found) : Value();
}

Attributes& edit_own_attributes(Step& step, const Value& object) {
  switch (object.kind()) {
    case Kind::kInstance:
      return step.edit<Instance>(object).attributes;
    case Kind::kClass:
      return step.edit<Class>(object).attributes;
    case Kind::kFunction:
      return step.edit<Function>(object).attributes;
    default:
      return step.edit<Module>(object).globals;
  }
}

void set_listed(Step& step, const Value& holder, Name name, const Value& value) {
  Attributes& attributes = edit_own_attributes(step, holder);
  // One that was deleted comes back last, as in a dict. A module's names keep their slots.
  if (!holder.is(Kind::kModule) && !attributes.find(name)) attributes.erase(name);
  attributes.set(name, value);
}

std::vector<Attributes::Entry> shown_attributes(Step& step, const Value& holder) {
  std::vector<Attributes::Entry> shown;
  if (holder.is(Kind::kType)) {
    for (const Name name : member_names(step, holder.as_type()))
      shown.push_back({name, find_member(step, holder.as_type(), name)});
    return shown;
  }
  for (const Attributes::Entry& entry : own_attributes(step, holder)->entries()) {
    if (!entry.value.is_bound()) continue;
    if (entry.name.text().starts_with(kShadowed)) {
      shown.push_back({Name(entry.name.text().substr(kShadowed.size())), entry.value});
    } else if (!is_kept_apart(step, holder, entry.name)) {
      shown.push_back(entry);
    }
  }
  return shown;
}

/// The attribute that holds the entry of `__dict__` with this key.
Name attribute_for(Step& step, const Value& holder, const Value& key) {
  const Name name = name_in(step, key, "attribute name");
  if (holder.is(Kind::kType) || !is_kept_apart(step, holder, name)) return name;
  return step.intern(fmt::format("{}{}", kShadowed, name.text()));
}

Value make_dict_of(Step& step, const std::vector<Attributes::Entry>& attributes) {
  std::vector<TableEntry> entries;
  for (const auto& [name, value] : attributes)
    entries.push_back({make_str(name.text()), undefer(step, value)});
  return make_table(step, Kind::kDict, std::move(entries));
}

Value wrap_in(Step& step, Name wrapper, Name slot, const Value& wrapped) {
  Attributes parts;
  parts.set(slot, wrapped);
  return make_instance(step, step.prelude_function(wrapper), std::move(parts));
}

Value intrinsic_own_attributes(Step& step, Arguments arguments) {
  return make_dict_of(step, list_own_attributes(step, arguments[0]));
}

Value intrinsic_get_own(Step& step, Arguments arguments) {
  const Name name = name_in(step, arguments[1], "attribute name");
  if (Value found = find_own_attribute(step, arguments[0], name); found.is_bound()) return found;
  return arguments.size() > 2 ? arguments[2] : Value::none();
}

Value intrinsic_set_own(Step& step, Arguments arguments) {
  const Name name = name_in(step, arguments[1], "attribute name");
  set_own_attribute(step, arguments[0], name, arguments.optional(2));
  return Value::none();
}

Value spilled_dict(Step& step, const Value& holder) {
  const Value* dict = holder.is(Kind::kInstance)
                          ? step.read<Instance>(holder).attributes.find(kSpilledDict)
                          : nullptr;
  return dict ? *dict : Value();
}

/// It holds what programs have assigned, and looks up the rest on demand.
bool is_builtins_module(Step& step, const Value& holder) {
  return holder.is(Kind::kModule) && step.read<Module>(holder).is_model() &&
         step.read<Module>(holder).name == "builtins";
}

/// A library only asks so as to find a name later, and that lookup falls back on the built-ins.
void require_listable(Step& step, const Value& holder) {
  if (is_builtins_module(step, holder) &&
      step.hand_over("_native.is_asked_by_library", {}).as_bool().is_false())
    step.unsupported("listing the built-ins is not modelled");
}

Value intrinsic_spill_attributes(Step& step, Arguments arguments) {
  const Value& holder = arguments[0];
  if (!holder.is(Kind::kInstance))
    step.unsupported("a new symbolic attribute name is not modelled for this {}",
                     type_name(step, holder));
  if (Value dict = spilled_dict(step, holder); dict.is_bound()) return dict;
  const std::vector<Attributes::Entry> shown = shown_attributes(step, holder);
  if (own_attributes(step, holder)->find(kAssignedDict) ||
      std::ranges::any_of(
          shown, [&](const auto& entry) { return is_kept_apart(step, holder, entry.name); }))
    step.unsupported("a new symbolic attribute name is not modelled for this __dict__");
  Value dict = make_dict_of(step, shown);
  Attributes& attributes = step.edit<Instance>(holder).attributes;
  for (const Attributes::Entry& entry : shown) attributes.erase(entry.name);
  attributes.set(kAssignedDict, dict);
  attributes.set(kSpilledDict, dict);
  return dict;
}

Value intrinsic_namespace_copy(Step& step, Arguments arguments) {
  require_listable(step, arguments[0]);
  if (const Value dict = spilled_dict(step, arguments[0]); dict.is_bound())
    return make_table(step, Kind::kDict, entries_of(step, dict));
  return make_dict_of(step, shown_attributes(step, arguments[0]));
}

Value intrinsic_namespace_size(Step& step, Arguments arguments) {
  const Value& holder = arguments[0];
  require_listable(step, holder);
  if (const Value dict = spilled_dict(step, holder); dict.is_bound())
    return step.read<HashTable>(dict).size();
  if (holder.is(Kind::kType)) return Int(member_names(step, holder.as_type()).size());
  // An iteration asks at each item, so this builds nothing.
  return Int(std::ranges::count_if(
      own_attributes(step, holder)->entries(), [&](const Attributes::Entry& entry) {
        return entry.value.is_bound() && (entry.name.text().starts_with(kShadowed) ||
                                          !is_kept_apart(step, holder, entry.name));
      }));
}

Value intrinsic_namespace_get(Step& step, Arguments arguments) {
  const Value& holder = arguments[0];
  if (!arguments[1].is(Kind::kStr) || !constant_text(arguments[1]) ||
      spilled_dict(step, holder).is_bound()) {
    const Value copy = intrinsic_namespace_copy(step, arguments);
    return step.call(get_attribute(step, copy, "get"), arguments.subspan(1));
  }
  const Name name = attribute_for(step, holder, arguments[1]);
  Value found = is_builtins_module(step, holder) ? module_type().field(step, holder, name)
                                                 : find_listed(step, holder, name);
  return found.is_bound() ? found : arguments[2];
}

Value intrinsic_namespace_set(Step& step, Arguments arguments) {
  if (!payload_of(step, arguments[1]).is(Kind::kStr))
    step.unsupported("an attribute whose name is no str is not modelled");
  if (is_symbolic_name(arguments[1]) || spilled_dict(step, arguments[0]).is_bound())
    return step.call(step.prelude_function("runtime.symbolic_names.set_entry"), arguments);
  set_listed(step, arguments[0], attribute_for(step, arguments[0], arguments[1]),
             arguments.optional(2));
  return Value::none();
}

constexpr std::array kNamespaceIntrinsics{
    Native{"own_attributes", intrinsic_own_attributes, 1, 1},
    Native{"get_own", intrinsic_get_own, 2, 3},
    Native{"set_own", intrinsic_set_own, 2, 3},
    Native{"spill_attributes", intrinsic_spill_attributes, 1, 1},
    Native{"namespace_copy", intrinsic_namespace_copy, 1, 1},
    Native{"namespace_size", intrinsic_namespace_size, 1, 1},
    Native{"namespace_get", intrinsic_namespace_get, 3, 3},
    Native{"namespace_set", intrinsic_namespace_set, 2, 3},
};

}  // namespace

const Attributes* own_attributes(Step& step, const Value& object) {
  switch (object.kind()) {
    case Kind::kInstance:
      return &step.read<Instance>(object).attributes;
    case Kind::kClass:
      return &step.read<Class>(object).attributes;
    case Kind::kFunction:
      return &step.read<Function>(object).attributes;
    case Kind::kModule:
      return &step.read<Module>(object).globals;
    default:
      return nullptr;
  }
}

Value find_own_attribute(Step& step, const Value& object, Name name) {
  if (!own_attributes(step, object)) return {};
  const Value storage = storage_of(step, object);
  if (same(storage, object) || is_kept_apart(step, object, name))
    return find_listed(step, object, name);
  return storage.is(Kind::kDict) ? look_up_name(step, storage, name).value_or({})
                                 : find_listed(step, storage, name);
}

void set_own_attribute(Step& step, const Value& object, Name name, const Value& value) {
  const Value storage = storage_of(step, object);
  if (same(storage, object) || is_kept_apart(step, object, name)) {
    set_listed(step, object, name, value);
  } else if (!storage.is(Kind::kDict)) {
    set_listed(step, storage, name, value);
  } else if (value.is_bound()) {
    look_up_name(step, storage, name).store(value);
  } else {
    look_up_name(step, storage, name).take();
  }
}

std::vector<Attributes::Entry> list_own_attributes(Step& step, const Value& object) {
  std::vector<Attributes::Entry> listed;
  const Attributes* attributes = own_attributes(step, object);
  if (!attributes) return listed;
  const Value storage = storage_of(step, object);
  const bool is_in_place = same(storage, object);
  for (const Attributes::Entry& entry : attributes->entries()) {
    if (entry.value.is_bound() && entry.name != kAssignedDict && entry.name != kSpilledDict &&
        (is_in_place || is_kept_apart(step, object, entry.name))) {
      listed.push_back(entry);
    }
  }
  if (storage.is(Kind::kDict)) {
    for (const auto& [key, value] : entries_of(step, storage)) {
      if (!key.is(Kind::kStr)) step.unsupported("a __dict__ with such keys is not modelled");
      listed.push_back({name_in(step, key, "attribute name"), value});
    }
  } else if (!is_in_place) {
    for (Attributes::Entry& entry : shown_attributes(step, storage))
      listed.push_back(std::move(entry));
  }
  for (Attributes::Entry& entry : listed) entry.value = undefer(step, entry.value);
  return listed;
}

Value namespace_of(Step& step, const Value& object) {
  if (const Value assigned = find_own_attribute(step, object, kAssignedDict); assigned.is_bound())
    return assigned;
  Value view = wrap_in(step, "runtime.namespaces.Namespace", kViewed, object);
  if (!is_type(object)) return view;
  return wrap_in(step, "runtime.mapping_proxy.mappingproxy", "__everypath_mapping__", view);
}

void replace_namespace(Step& step, const Value& object, const Value& dict) {
  if (object.is(Kind::kClass) || object.is(Kind::kModule))
    step.raise(Error::kAttributeError, "attribute '__dict__' is not writable");
  if (!dict.is_bound() && object.is(Kind::kFunction))
    step.raise(Error::kTypeError, "cannot delete __dict__");
  if (dict.is_bound() && !viewed_by(step, dict) && !payload_of(step, dict).is(Kind::kDict)) {
    step.raise(Error::kTypeError, "__dict__ must be set to a dictionary, not a '{}'",
               type_name(step, dict));
  }
  const Value assigned = dict.is_bound() ? dict : make_table(step, Kind::kDict);
  edit_own_attributes(step, object).set(kAssignedDict, assigned);
}

bool are_one_namespace(Step& step, const Value& left, const Value& right) {
  // The identity of an object does not depend on its content, so that is not asked for.
  const auto viewed = [&](const Value& view) -> const Value* {
    if ((view.ref() & Step::kPreludeBit) != 0) return nullptr;
    return static_cast<const Instance&>(step.heap().at(view.ref())).attributes.find(kViewed);
  };
  const Value* first = viewed(left);
  const Value* second = first ? viewed(right) : nullptr;
  return second && same(*first, *second);
}

Natives namespace_intrinsics() { return kNamespaceIntrinsics; }

}  // namespace everypath
