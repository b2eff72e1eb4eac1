#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "term/evaluation/interval.h"
#include "term/term.h"

namespace everypath {

/// Maps each `x` from `first` to `last`, both included, to `value`, or to `x + value` if `shifts`.
struct TableRange {
  std::int32_t first = 0;
  std::int32_t last = 0;
  std::int32_t value = 0;
  bool shifts = false;
};

/// A total function on integers, such as a Unicode property. It must outlive the terms that use it.
struct Table {
  /// Unique among tables.
  std::string_view name;
  /// Sorted and disjoint.
  std::span<const TableRange> ranges;
  /// What holds outside all ranges, read as in `TableRange`.
  std::int32_t default_value = 0;
  bool default_shifts = false;
};

Int lookup(const Table& table, const Int& key);

/// A row of a table, or the gap beside one.
struct TableStretch {
  Interval keys;
  std::int32_t value = 0;
  bool shifts = false;

  [[nodiscard]] Int at(const Int& key) const { return shifts ? key + value : value; }
  [[nodiscard]] Bool covers(const Int& key) const;
};
TableStretch stretch_around(const Table& table, const Int& constant);

}  // namespace everypath
