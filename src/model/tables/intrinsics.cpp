#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "model/abstraction/summaries.h"
#include "model/builtins.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/lookup.h"
#include "model/tables/table_cursor.h"
#include "model/tables/table_type.h"
#include "model/tables/tables.h"
#include "model/tables/unordered.h"

namespace everypath {
namespace {

// Keys that only Python code can compare. It names a place by an int.

Value encode_place(const Place& place) { return place.is_symbolic ? -1 - place.at : place.at; }

Place decode_place(const Value& code) {
  const bool is_symbolic = code.as_int().immediate() < 0;
  return {is_symbolic, is_symbolic ? -1 - code.as_int() : code.as_int()};
}

/// `hash` is what Python code has computed for a custom key, else None.
Key key_with_hash(Step& step, const Value& value, const Value& hash) {
  Key key = as_key(step, value);
  if (key.is_custom) {
    key.hash = hash.as_int().small();
    key.is_reproducible = false;
  }
  return key;
}

Value is_custom_key(Step& step, Arguments arguments) {
  return Bool(as_key(step, arguments[0]).is_custom);
}

Value table_candidates(Step& step, Arguments arguments) {
  const HashTable& table = step.read<HashTable>(arguments[0]);
  const Key key = key_with_hash(step, arguments[1], arguments[2]);
  std::vector<Value> candidates;
  const auto add = [&](const Place& place, bool has_hash) {
    if (!key.hash || !has_hash) step.rest_on("equal keys have equal hashes, which do not change");
    candidates.push_back(make_tuple({encode_place(place), table.key_at(step, place)}));
  };
  if (table.symbolic()) {
    for (const Place& place : places_in(step, arguments[0])) {
      if (place.is_symbolic) add(place, false);
    }
  }
  table.for_each_candidate(key.hash, [&](std::uint32_t number) {
    add({.at = number}, table.entry(number).hash.has_value());
    return false;
  });
  return make_tuple(std::move(candidates));
}

Value value_or_none(Step& step, const HashTable& table, const Place& place) {
  const Value value = table.value_at(step, place);
  return value.is_bound() ? value : Value::none();
}

Value table_read(Step& step, Arguments arguments) {
  return value_or_none(step, step.read<HashTable>(arguments[0]), decode_place(arguments[1]));
}

Value table_overwrite(Step& step, Arguments arguments) {
  if (arguments[0].is(Kind::kDict)) {
    step.edit<HashTable>(arguments[0]).overwrite(decode_place(arguments[1]), arguments[2]);
  }
  return Value::none();
}

Value table_append(Step& step, Arguments arguments) {
  const Key key = key_with_hash(step, arguments[1], arguments[2]);
  step.edit<HashTable>(arguments[0]).append(key, is_set(arguments[0]) ? Value() : arguments[3]);
  return Value::none();
}

Value table_remove(Step& step, Arguments arguments) {
  const Place place = decode_place(arguments[1]);
  Value key = step.read<HashTable>(arguments[0]).key_at(step, place);
  step.edit<HashTable>(arguments[0]).remove(place);
  return key;
}

// Single keys.

Value set_discard(Step& step, Arguments arguments) {
  const Lookup lookup(step, arguments[0], arguments[1]);
  if (!lookup.needs_python()) return Bool(lookup.take().is_bound());
  return step.hand_over("runtime.tables.discard", {arguments[0], arguments[1]});
}

Value table_move_to_end(Step& step, Arguments arguments) {
  const Value table = payload_of(step, arguments[0]);
  const Lookup lookup(step, table, arguments[1]);
  if (lookup.needs_python()) {
    return step.hand_over("runtime.tables.move_to_end", {table, arguments[1]});
  }
  if (!lookup.move_to_end()) raise_key_error(step, arguments[1]);
  return Value::none();
}

// Whole tables.

Value table_keys(Step& step, Arguments arguments) {
  const Value table = payload_of(step, arguments[0]);
  if (step.read<HashTable>(table).symbolic() && is_summarised(step, table)) {
    if (const auto keys = arbitrary_items(step, table)) return make_sequence(Kind::kTuple, *keys);
  }
  return make_tuple(keys_in(step, table));
}

Value table_revision(Step& step, Arguments arguments) {
  return Int(static_cast<std::int64_t>(step.read<HashTable>(arguments[0]).revision()));
}

Value table_hashes(Step& step, Arguments arguments) {
  const Value table = payload_of(step, arguments[0]);
  const HashTable& content = step.read<HashTable>(table);
  if (content.is_constant() || content.symbolic()) return Value::none();
  std::vector<Value> hashes;
  bool has_any = false;
  for (const Place& place : places_in(step, table)) {
    const HashTable::Entry& entry = content.entry(static_cast<std::size_t>(place.at.immediate()));
    const bool is_kept = entry.hash && as_key(step, entry.key).is_custom;
    hashes.push_back(is_kept ? Value(Int(*entry.hash)) : Value::none());
    has_any = has_any || is_kept;
  }
  return has_any ? make_tuple(std::move(hashes)) : Value::none();
}

Value intrinsic_in_any_order(Step& step, Arguments arguments) {
  return in_any_order(step, arguments[0]);
}

/// Adds all of a table or sequence of constants, which forks nothing.
bool merge_constants(Step& step, const Value& target, const Value& source) {
  if (!step.read<HashTable>(target).is_constant()) return false;
  std::vector<TableEntry> additions;
  if (source.is(Kind::kDict) || is_set(source)) {
    if (!step.read<HashTable>(source).is_constant()) return false;
    additions = entries_of(step, source);
  } else {
    const Sequence items = items_of(step, source);
    if (!items.items()) return false;
    for (const Value& item : *items.items()) {
      // Python code takes the rest, so that what precedes an unhashable item is added.
      if (item.kind() > Kind::kBytes || !as_key(step, item).hash) return false;
      additions.push_back({.key = item});
    }
  }
  for (const TableEntry& addition : additions) {
    step.budget().tick();
    const Lookup lookup(step, target, addition.key);
    if (lookup.needs_python()) return false;
    lookup.store(is_set(target) ? Value() : addition.value);
  }
  return true;
}

Value table_merge(Step& step, Arguments arguments) {
  const Value& target = arguments[0];
  const Value source = payload_of(step, arguments[1]);
  if (!source.is(Kind::kDict) && !is_set(source))
    return Bool(merge_constants(step, target, source));
  if (same(target, source)) return Bool(true);

  const HashTable& incoming = step.read<HashTable>(source);
  if (same(incoming.size(), Int(0))) return Bool(true);
  if (step.read<HashTable>(target).revision() == 0 && !step.read<HashTable>(target).symbolic() &&
      is_set(target) == is_set(source)) {
    auto& edited = step.edit<HashTable>(target);
    edited.assign(incoming);
    if (is_set(target)) edited.index().lay_out_as_copy();
    return Bool(true);
  }
  if (is_set(target)) {
    auto& edited = step.edit<HashTable>(target);
    const std::optional<std::int64_t> count = incoming.size().small();
    // Into a set that was emptied, CPython may copy the slots as they are.
    const bool may_copy = is_set(source) && same(edited.size(), Int(0));
    if (!count || may_copy || (is_set(source) && !incoming.has_known_order()))
      edited.forget_history();
    edited.index().expect(static_cast<std::size_t>(count.value_or(0)));
  }
  return Bool(merge_constants(step, target, source));
}

Value table_assign(Step& step, Arguments arguments) {
  const HashTable source = step.read<HashTable>(arguments[1]);
  step.edit<HashTable>(arguments[0]).assign(source);
  return Value::none();
}

Place outermost_symbolic_place(Step& step, const SymbolicEntries& entries, bool last) {
  Int position = last ? entries.extent() - 1 : 0;
  while (step.decide(entries.is_removed(position))) position = position + (last ? -1 : 1);
  return {.is_symbolic = true, .at = position};
}

/// Removes an entry of a table that has some, and gives its key and value.
Value table_pop(Step& step, Arguments arguments) {
  const Value table = payload_of(step, arguments[0]);
  const bool last = step.decide(arguments[1].as_bool());
  depend_on_order(step, table);
  const HashTable& content = step.read<HashTable>(table);
  const SymbolicEntries* symbolic = content.symbolic();
  Place place;
  if (symbolic && (content.entries().empty() || (!last && step.decide(symbolic->size() > 0)))) {
    place = outermost_symbolic_place(step, *symbolic, last);
  } else if (is_set(table)) {
    place.at = step.edit<HashTable>(table).entry_to_pop();
  } else {
    std::size_t progress = 0;
    place.at = last ? content.last_entry() : content.next_entry(Kind::kDict, progress).value();
  }
  const HashTable& current = step.read<HashTable>(table);
  Value entry = make_tuple({current.key_at(step, place), value_or_none(step, current, place)});
  step.edit<HashTable>(table).remove(place);
  return entry;
}

// The order of a set.

Value set_tidy(Step& step, Arguments arguments) {
  step.edit<HashTable>(arguments[0]).index().tidy();
  return Value::none();
}

Value set_forget_history(Step& step, Arguments arguments) {
  step.edit<HashTable>(arguments[0]).forget_history();
  return Value::none();
}

/// CPython builds a display of constants as a frozenset first, and may rebuild that.
Value set_end_display(Step& step, Arguments arguments) {
  step.edit<HashTable>(arguments[0]).forget_insertion_order();
  return Value::none();
}

Value set_has_known_order(Step& step, Arguments arguments) {
  return Bool(step.read<HashTable>(payload_of(step, arguments[0])).has_known_order());
}

Value view_source(Step& step, Arguments arguments) {
  static constexpr std::array<std::string_view, 3> kParts{"keys", "values", "items"};
  const DictView& view = step.read<DictView>(arguments[0]);
  return make_tuple(
      {view.dict, make_str(kParts[static_cast<std::size_t>(view.part)]), Bool(view.is_ordered)});
}

Value ordered_view(Step& step, Arguments arguments) {
  const DictView& view = step.read<DictView>(arguments[0]);
  return step.allocate(Kind::kDictView, make_rc<DictView>(view.dict, view.part, /*ordered=*/true));
}

constexpr std::array kTableIntrinsics{
    Native{"in_any_order", intrinsic_in_any_order, 1, 1},
    Native{"is_custom_key", is_custom_key, 1, 1},
    Native{"ordered_view", ordered_view, 1, 1},
    Native{"set_add", add_to_set, 2, 2},
    Native{"set_discard", set_discard, 2, 2},
    Native{"set_end_display", set_end_display, 1, 1},
    Native{"set_forget_history", set_forget_history, 1, 1},
    Native{"set_has_known_order", set_has_known_order, 1, 1},
    Native{"set_tidy", set_tidy, 1, 1},
    Native{"table_append", table_append, 4, 4},
    Native{"table_assign", table_assign, 2, 2},
    Native{"table_candidates", table_candidates, 3, 3},
    Native{"table_hashes", table_hashes, 1, 1},
    Native{"table_keys", table_keys, 1, 1},
    Native{"table_merge", table_merge, 2, 2},
    Native{"table_move_to_end", table_move_to_end, 2, 2},
    Native{"table_overwrite", table_overwrite, 3, 3},
    Native{"table_pop", table_pop, 2, 2},
    Native{"table_read", table_read, 2, 2},
    Native{"table_remove", table_remove, 2, 2},
    Native{"table_revision", table_revision, 1, 1},
    Native{"view_source", view_source, 1, 1},
};

}  // namespace

Natives table_intrinsics() { return kTableIntrinsics; }

}  // namespace everypath
