#include "term/table.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "term/choice.h"
#include "term/node.h"

namespace everypath {
namespace {

/// A row of a table, or the gap between two.
struct Stretch {
  Interval keys;
  std::int32_t value = 0;
  bool shifts = false;

  [[nodiscard]] Int at(const Int& key) const { return shifts ? key + value : value; }
};

Stretch stretch_around(const Table& table, const Int& constant) {
  const std::int64_t key = range_of(constant).nearest_to_zero();
  const auto row = std::ranges::lower_bound(table.ranges, key, {}, &TableRange::last);
  if (row != table.ranges.end() && row->first <= key) {
    return {{row->first, row->last}, row->value, row->shifts};
  }
  Stretch gap{{}, table.default_value, table.default_shifts};
  if (row != table.ranges.begin()) gap.keys.lower = std::int64_t{std::prev(row)->last} + 1;
  if (row != table.ranges.end()) gap.keys.upper = std::int64_t{row->first} - 1;
  return gap;
}

}  // namespace

Int lookup(const Table& table, const Int& key) {
  const Interval keys = range_of(key);
  const Stretch stretch = stretch_around(table, keys.nearest_to_zero());
  if (intersection(keys, stretch.keys) == keys) return stretch.at(key);
  if (is_choice(key)) return map_choice(key, [&](const Int& leaf) { return lookup(table, leaf); });
  return Int(make_node(Op::kLookup, Sort::kInt, std::array<Term, 1>{key}, {.table = &table}));
}

TablePiece piece_around(const Table& table, const Int& constant, const Int& key) {
  const Stretch stretch = stretch_around(table, constant);
  const Bool from = stretch.keys.lower ? *stretch.keys.lower <= key : true;
  const Bool to = stretch.keys.upper ? key <= *stretch.keys.upper : true;
  return {from && to, stretch.at(key)};
}

}  // namespace everypath
