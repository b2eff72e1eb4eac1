#include "term/folding/table.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "term/folding/choice.h"
#include "term/inspect.h"
#include "term/node.h"

namespace everypath {

Bool TableStretch::covers(const Int& key) const { return lies_in(key, keys); }

TableStretch stretch_around(const Table& table, const Int& constant) {
  const std::int64_t key = range_of(constant).nearest_to_zero();
  const auto row = std::ranges::lower_bound(table.ranges, key, {}, &TableRange::last);
  if (row != table.ranges.end() && row->first <= key) {
    return {{row->first, row->last}, row->value, row->shifts};
  }
  TableStretch gap{{}, table.default_value, table.default_shifts};
  if (row != table.ranges.begin()) gap.keys.lower = std::int64_t{std::prev(row)->last} + 1;
  if (row != table.ranges.end()) gap.keys.upper = std::int64_t{row->first} - 1;
  return gap;
}

Int lookup(const Table& table, const Int& key) {
  const TableStretch stretch = stretch_around(table, range_of(key).nearest_to_zero());
  if (is_within(key, stretch.keys)) return stretch.at(key);
  if (is_choice(key)) return map_choice(key, [&](const Int& leaf) { return lookup(table, leaf); });
  return Int(make_node(Op::kLookup, Sort::kInt, std::array<Term, 1>{key}, {.table = &table}));
}

}  // namespace everypath
