#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "machine/quick/operands.h"
#include "machine/quick/operators.h"
#include "model/objects.h"
#include "model/tables/constant_keys.h"

/// Making, reading and changing containers whose structure is concrete.
namespace everypath::quick {

/// The place that a Python index names, if it is inside.
inline std::optional<std::size_t> position_of(const Value& index, std::size_t size) {
  if (!index.is_small_int()) return std::nullopt;
  const auto at = static_cast<std::size_t>(index.small_int()) + (index.small_int() < 0 ? size : 0);
  return at < size ? std::optional(at) : std::nullopt;
}

inline Value item_of_text(Kind kind, char32_t letter) {
  return kind == Kind::kStr ? make_letter(letter) : Value(Int(letter));
}

/// As a list or a tuple.
inline bool give_items(const Operands& in, Kind kind, std::vector<Value> items) {
  if (kind == Kind::kTuple) return in.give(make_tuple(std::move(items)));
  return in.give_new(kind, make_rc<List>(Sequence(std::move(items))));
}

[[gnu::noinline]] inline bool get_slice(Operands in) {
  const Value& whole = in.a();
  const auto& bounds = in.b().as<Slice>();
  const auto is_plain = [](const Value& bound) { return bound.is_none() || bound.is_small_int(); };
  const auto text = packed_text(whole);
  const auto* items = in.listed_items(whole);
  if (!(text || items) || !is_plain(bounds.start) || !is_plain(bounds.stop) ||
      !bounds.stride.is_none())
    return false;
  const std::int64_t size = text ? std::ssize(*text) : std::ssize(*items);
  const auto resolve = [&](const Value& bound, std::int64_t otherwise) {
    const std::int64_t at = bound.is_none() ? otherwise : bound.small_int();
    return std::clamp<std::int64_t>(at < 0 ? at + size : at, 0, size);
  };
  const std::int64_t start = resolve(bounds.start, 0);
  const std::int64_t count = std::max<std::int64_t>(resolve(bounds.stop, size) - start, 0);
  // The general way shares a whole sequence, where this would copy it.
  if (count == size) return false;
  if (items)
    return give_items(in, whole.kind(), {items->begin() + start, items->begin() + start + count});
  if (count == 1 && whole.is(Kind::kStr)) return in.give(make_letter((*text)[start]));
  return in.give(make_text(whole.kind(), std::u32string(text->substr(start, count))));
}

inline bool get_item(const Operands& in) {
  if (in.b().is(Kind::kSlice)) return get_slice(in);
  const Value& whole = in.a();
  if (const auto* items = in.listed_items(whole)) {
    const std::optional<std::size_t> at = position_of(in.b(), items->size());
    return at && in.give((*items)[*at]);
  }
  if (const auto text = packed_text(whole)) {
    const std::optional<std::size_t> at = position_of(in.b(), text->size());
    return at && in.give(item_of_text(whole.kind(), (*text)[*at]));
  }
  const HashTable* table = whole.is(Kind::kDict) ? in.table(whole) : nullptr;
  const auto search = table ? search_constant_key(*table, in.b()) : std::nullopt;
  return search && search->is_found() && in.give(table->entry(search->number).value);
}

[[gnu::noinline]] inline bool set_entry(Operands in) {
  const HashTable* table = in.table(in.a());
  const auto search = table ? search_constant_key(*table, in.b()) : std::nullopt;
  if (!search) return false;
  auto& edited = in.edit<HashTable>(in.a());
  if (search->is_found()) {
    edited.overwrite({.at = search->number}, in.c());
  } else {
    edited.append({.value = in.b(), .hash = search->hash, .is_reproducible = in.b().is(Kind::kInt)},
                  in.c());
  }
  return in.give(Value::none());
}

inline bool set_item(const Operands& in) {
  const Value& whole = in.a();
  if (in.c().is_mark() || !whole.is_on_heap() || !Operands::is_writable(whole)) return false;
  if (whole.is(Kind::kDict)) return set_entry(in);
  const auto* items = in.listed_items(whole);
  const auto at = items ? position_of(in.b(), items->size()) : std::nullopt;
  if (!at) return false;
  in.edit<List>(whole).items.store(*at, in.c());
  return in.give(Value::none());
}

inline bool append(const Operands& in, const Value& list, const Value& item) {
  if (!list.is(Kind::kList) || item.is_mark() || !Operands::is_writable(list) ||
      !in.listed_items(list))
    return false;
  in.edit<List>(list).items.append(item);
  return in.give(Value::none());
}

[[gnu::noinline]] inline bool contains(Operands in) {
  constexpr std::size_t kLongestScan = 32;
  const Value& whole = in.a();
  const Value& item = in.b();
  if (const HashTable* table = in.table(whole)) {
    const auto search = search_constant_key(*table, item);
    return search && in.give(Bool(search->is_found()));
  }
  const auto needle = packed_text(item);
  if (const auto text = packed_text(whole)) {
    return needle && whole.kind() == item.kind() && needle->size() <= kLongestScan &&
           in.give(Bool(text->find(*needle) != std::u32string_view::npos));
  }
  const auto* items = needle || item.is_small_int() ? in.listed_items(whole) : nullptr;
  if (!items || items->size() > kLongestScan) return false;
  for (const Value& held : *items) {
    if (held.kind() != item.kind() || !(held.is_small_int() || packed_text(held))) return false;
    if (needle ? packed_text(held) == needle : same(held, item)) return in.give(Bool(true));
  }
  return in.give(Bool(false));
}

[[gnu::noinline]] inline bool make_display(Operands in, Kind kind) {
  std::vector<Value> items;
  if (in.instruction().list != ir::kAbsent) {
    const auto& operands = in.frame().code().lists[in.instruction().list].operands;
    items.reserve(operands.size());
    for (const ir::Operand operand : operands) {
      if (items.emplace_back(in[operand]).is_mark()) return false;
    }
  }
  return give_items(in, kind, std::move(items));
}

inline bool make_slice(const Operands& in) {
  return !in.a().is_mark() && !in.b().is_mark() && !in.c().is_mark() &&
         in.give(everypath::make_slice(in.a(), in.b(), in.c()));
}

inline bool unpack(const Operands& in) {
  const auto* items = in.a().is(Kind::kTuple) ? in.listed_items(in.a()) : nullptr;
  return items && items->size() == in.instruction().index && in.give(in.a());
}

inline bool iterate(const Operands& in) {
  const Kind kind = in.a().kind();
  return (kind == Kind::kList || (kind >= Kind::kStr && kind <= Kind::kRange)) && in.give(in.a());
}

inline bool next_in_range(const Operands& in, const Range& range, std::int64_t taken) {
  std::int64_t item = 0;
  if (!range.start.is_immediate() || !range.stop.is_immediate() || !range.stride.is_immediate() ||
      __builtin_mul_overflow(taken, range.stride.immediate(), &item) ||
      __builtin_add_overflow(item, range.start.immediate(), &item)) {
    return false;
  }
  const std::int64_t stop = range.stop.immediate();
  const bool is_inside = range.stride.immediate() > 0 ? item < stop : item > stop;
  return is_inside ? in.give(Int(item)) : in.give({});
}

inline bool next(const Operands& in) {
  const Value& source = in.a();
  if (!in.b().is_small_int()) return false;
  if (source.is(Kind::kRange)) return next_in_range(in, source.as<Range>(), in.b().small_int());
  const auto taken = static_cast<std::size_t>(in.b().small_int());
  if (const auto* items = in.listed_items(source))
    return in.give(taken < items->size() ? (*items)[taken] : Value());
  const auto text = packed_text(source);
  return text &&
         in.give(taken < text->size() ? item_of_text(source.kind(), (*text)[taken]) : Value());
}

}  // namespace everypath::quick
