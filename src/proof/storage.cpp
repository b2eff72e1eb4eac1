#include "proof/storage.h"

#include <algorithm>
#include <type_traits>

#include "ir/liveness.h"
#include "machine/lifetimes/dropped_generators.h"
#include "model/abstraction/renewal.h"
#include "model/memory/reachability.h"
#include "model/objects.h"
#include "model/sequences/cursors.h"
#include "model/tables/hash_table.h"
#include "model/tables/table_cursor.h"

namespace everypath {
namespace {

template <typename T>
const T& object_in(const State& state, Ref ref) {
  return static_cast<const T&>(state.heap.at(ref));
}

/// `O` is `Object` or `const Object`.
template <typename O>
auto* attributes_in(O& object) {
  constexpr bool kIsConst = std::is_const_v<O>;
  using Result = std::conditional_t<kIsConst, const Attributes, Attributes>;
  if (auto* module = dynamic_cast<std::conditional_t<kIsConst, const Module, Module>*>(&object))
    return &module->globals;
  if (auto* type = dynamic_cast<std::conditional_t<kIsConst, const Class, Class>*>(&object))
    return &type->attributes;
  if (auto* instance =
          dynamic_cast<std::conditional_t<kIsConst, const Instance, Instance>*>(&object))
    return &instance->attributes;
  return static_cast<Result*>(nullptr);
}

Value attribute_or_unbound(const Attributes& attributes, Name name) {
  const Value* value = attributes.find(name);
  return value ? *value : Value();
}

bool differ_only_in_attributes(const Instance& earlier, const Instance& later) {
  return same(earlier.type, later.type) && same(earlier.payload, later.payload) &&
         earlier.raised.has_value() == later.raised.has_value();
}

bool differ_only_in_attributes(const Class& earlier, const Class& later) {
  const auto is_one = [](const Value& left, const Value& right) { return same(left, right); };
  return earlier.name == later.name && earlier.qualified_name == later.qualified_name &&
         same(earlier.metaclass, later.metaclass) &&
         std::ranges::equal(earlier.bases, later.bases, is_one) &&
         std::ranges::equal(earlier.ancestors, later.ancestors, is_one);
}

/// Tables do not know their kind, but the values that refer to them do.
std::optional<Kind> kind_of_table(const State& state, Ref table) {
  std::optional<Kind> kind;
  Reachability reach(state.heap);
  state.for_each_root([&](const Value& root) {
    reach.add(root, [&](const Value& object) {
      if (object.ref() == table) kind = object.kind();
      return !kind;
    });
  });
  return kind;
}

bool add_generator_changes(const State& before, const State& now, Ref ref,
                           std::vector<Storage>& changes) {
  const Frame* earlier = suspended_frame(object_in<Generator>(before, ref));
  const Frame* later = suspended_frame(object_in<Generator>(now, ref));
  if (!earlier || !later || earlier->at != later->at || earlier->is_new != later->is_new)
    return false;
  const auto fields_in = [&](const State& state) -> const std::vector<Attributes::Entry>& {
    return object_in<Generator>(state, ref).fields.entries();
  };
  if (!std::ranges::equal(fields_in(before), fields_in(now),
                          [](const auto& one, const auto& other) {
                            return one.name == other.name && same(one.value, other.value);
                          }))
    return false;
  const std::vector<bool> live = ir::live_registers(later->code(), later->at + 1);
  for (ir::Register slot = 0; slot < later->registers.size(); ++slot) {
    const bool matters = live[slot] || later->site().handler != ir::kAbsent;
    if (matters && !same(earlier->registers[slot], later->registers[slot])) {
      changes.push_back({Storage::Kind::kGeneratorRegister, ref, slot});
    }
  }
  return true;
}

bool add_changes(const State& before, const State& now, Ref ref, std::vector<Storage>& changes) {
  const Object& earlier = before.heap.at(ref);
  const Object& later = now.heap.at(ref);
  if (later.taint.is_bound()) return false;
  if (const Attributes* attributes = attributes_in(later)) {
    // An abstraction keeps their order, which deleting one and setting it again does not.
    const std::vector<Attributes::Entry>& known = attributes_in(earlier)->entries();
    const auto moved = std::ranges::mismatch(known, attributes->entries(), {},
                                             &Attributes::Entry::name, &Attributes::Entry::name);
    if (moved.in1 != known.end()) return false;
    for (const Attributes::Entry& entry : attributes->entries()) {
      if (!same(entry.value, attribute_or_unbound(*attributes_in(earlier), entry.name))) {
        changes.push_back({.kind = Storage::Kind::kAttribute, .object = ref, .name = entry.name});
      }
    }
    if (const auto* type = dynamic_cast<const Class*>(&later))
      return differ_only_in_attributes(static_cast<const Class&>(earlier), *type);
    const auto* instance = dynamic_cast<const Instance*>(&later);
    return !instance || differ_only_in_attributes(static_cast<const Instance&>(earlier), *instance);
  }
  if (dynamic_cast<const Generator*>(&later))
    return add_generator_changes(before, now, ref, changes);
  if (const auto* cursor = dynamic_cast<const IndexedCursor*>(&later)) {
    changes.push_back({Storage::Kind::kPosition, ref});
    return cursor->has_ended == static_cast<const IndexedCursor&>(earlier).has_ended;
  }
  if (const auto* cursor = dynamic_cast<const TableCursor*>(&later)) {
    changes.push_back({Storage::Kind::kPosition, ref});
    return cursor->is_numbered() &&
           cursor->has_ended == static_cast<const TableCursor&>(earlier).has_ended;
  }
  if (dynamic_cast<const Cell*>(&later)) {
    changes.push_back({Storage::Kind::kCell, ref});
  } else if (dynamic_cast<const List*>(&later)) {
    changes.push_back({Storage::Kind::kItems, ref});
  } else if (dynamic_cast<const HashTable*>(&later)) {
    // The code that has changed it may also have dropped the last reference.
    const std::optional<Kind> kind = kind_of_table(before, ref);
    if (!kind) return false;
    changes.push_back({.kind = Storage::Kind::kEntries, .object = ref, .kind_of_table = *kind});
  } else {
    return false;
  }
  return true;
}

/// False unless the object is a small dict whose keys are listed, and have stayed.
bool add_changed_values(const State& before, const State& now, Ref ref,
                        std::vector<Storage>& changes) {
  constexpr std::size_t kMostEntries = 32;
  const auto* earlier = dynamic_cast<const HashTable*>(&before.heap.at(ref));
  if (!earlier) return false;
  const auto& later = object_in<HashTable>(now, ref);
  if (earlier->symbolic() || later.symbolic() || later.taint.is_bound() ||
      earlier->revision() != later.revision() || earlier->entries().size() > kMostEntries ||
      kind_of_table(before, ref) != Kind::kDict)
    return false;
  std::size_t progress = 0;
  while (const auto number = later.next_entry(Kind::kDict, progress)) {
    if (!same(earlier->entry(*number).value, later.entry(*number).value))
      changes.push_back({Storage::Kind::kValue, ref, *number});
  }
  return true;
}

}  // namespace

Value content_of(const State& state, const Storage& storage) {
  switch (storage.kind) {
    case Storage::Kind::kRegister:
      return state.frame->registers[storage.slot];
    case Storage::Kind::kGeneratorRegister:
      return suspended_frame(object_in<Generator>(state, storage.object))->registers[storage.slot];
    case Storage::Kind::kCell:
      return object_in<Cell>(state, storage.object).content;
    case Storage::Kind::kAttribute:
      return attribute_or_unbound(*attributes_in(state.heap.at(storage.object)), storage.name);
    case Storage::Kind::kItems:
      return make_sequence(Kind::kTuple, object_in<List>(state, storage.object).items);
    case Storage::Kind::kValue:
      return object_in<HashTable>(state, storage.object).entry(storage.slot).value;
    case Storage::Kind::kPosition:
      return object_in<Cursor>(state, storage.object).position;
    default:
      return {};
  }
}

std::optional<Int> quantity_of(const State& state, const Storage& storage) {
  if (storage.kind == Storage::Kind::kEntries)
    return object_in<HashTable>(state, storage.object).size();
  const Value content = content_of(state, storage);
  if (content.is(Kind::kInt)) return content.as_int();
  if (content.kind() >= Kind::kStr && content.kind() <= Kind::kTuple)
    return content.as<SequenceNode>().size;
  if (!content.is(Kind::kList) || (content.ref() & Step::kPreludeBit)) return std::nullopt;
  return object_in<List>(state, content.ref()).items.size();
}

std::optional<Value> counted_source(const State& state, const Storage& storage) {
  const Frame* frame = storage.kind == Storage::Kind::kRegister ? state.frame.get()
                       : storage.kind == Storage::Kind::kGeneratorRegister
                           ? suspended_frame(object_in<Generator>(state, storage.object))
                           : nullptr;
  if (!frame) return std::nullopt;
  for (const ir::Loop& loop : frame->code().loops) {
    if (loop.taken == storage.slot && loop.head <= frame->at && frame->at < loop.end) {
      return frame->registers[loop.source];
    }
  }
  return std::nullopt;
}

bool extends_an_order(const State& state, const Storage& storage) {
  if (storage.kind != Storage::Kind::kAttribute) return false;
  const Object& holder = state.heap.at(storage.object);
  return !dynamic_cast<const Module*>(&holder) && !attributes_in(holder)->position_of(storage.name);
}

SymbolicTypeRef symbolic_type_of(Generalizer& generalizer, const State& state,
                                 const Storage& storage) {
  if (storage.kind == Storage::Kind::kUnread) return generalizer.type_of_unread(*storage.place);
  if (storage.kind == Storage::Kind::kItems) {
    return generalizer.symbolic_type_of(Kind::kList, object_in<List>(state, storage.object).items);
  }
  if (storage.kind == Storage::Kind::kEntries) {
    return generalizer.symbolic_type_of(storage.kind_of_table,
                                        object_in<HashTable>(state, storage.object));
  }
  return generalizer.symbolic_type_of(content_of(state, storage));
}

void replace(Machine& machine, const Storage& storage, const Value& content) {
  if (storage.kind == Storage::Kind::kRegister) {
    machine.frame().registers[storage.slot] = content;
    return;
  }
  auto& object = machine.edit<Object>(Value(Kind::kCell, storage.object));
  switch (storage.kind) {
    case Storage::Kind::kGeneratorRegister: {
      auto& generator = static_cast<Generator&>(object);
      auto frame = make_rc<Frame>(*suspended_frame(generator));
      frame->registers[storage.slot] = content;
      generator.suspension = make_rc<SuspendedFrame>(std::move(frame));
      break;
    }
    case Storage::Kind::kCell:
      static_cast<Cell&>(object).content = content;
      break;
    case Storage::Kind::kAttribute:
      // One that is still missing must not take its place in the order.
      if (Attributes& attributes = *attributes_in(object);
          content.is_bound() || attributes.position_of(storage.name))
        attributes.set(storage.name, content);
      break;
    case Storage::Kind::kItems:
      static_cast<List&>(object).items = items_of(machine, content);
      break;
    case Storage::Kind::kEntries:
      static_cast<HashTable&>(object).assign(machine.read<HashTable>(content));
      break;
    case Storage::Kind::kValue:
      static_cast<HashTable&>(object).overwrite({.at = storage.slot}, content);
      break;
    default:
      static_cast<Cursor&>(object).position = content.as_int();
  }
}

std::optional<std::vector<Storage>> changes_on_heap(const State& before, const State& now) {
  if (has_edited_unread_object(before.heap, now.heap) ||
      generators_with_cleanup(before) != generators_with_cleanup(now))
    return std::nullopt;
  std::vector<Storage> changes;
  for (const Ref ref : now.heap.changed_since(before.heap)) {
    if (!add_changes(before, now, ref, changes)) return std::nullopt;
  }
  return changes;
}

std::optional<std::vector<Storage>> changes_on_heap(const State& before, const State& now,
                                                    const Horizon& horizon) {
  if (generators_with_cleanup(before) != generators_with_cleanup(now)) return std::nullopt;
  std::vector<Storage> changes;
  for (const Ref ref : now.heap.changed_since(before.heap)) {
    if (!add_changed_values(before, now, ref, changes) && !add_changes(before, now, ref, changes))
      return std::nullopt;
  }
  for (const NamedObject& named :
       std::span(now.heap.named_objects()).subspan(before.heap.named_objects().size())) {
    const bool is_written = renewal_in(named) || is_edited_within(now.heap, named, before.heap);
    if (is_written && horizon.is_past(*named.place))
      changes.push_back({.kind = Storage::Kind::kUnread, .place = named.place});
  }
  return changes;
}

}  // namespace everypath
