#pragma once

#include <cstdint>
#include <optional>

#include "model/sequences/sequence.h"
#include "model/step.h"
#include "model/value.h"

/// Formulas about all the items of a sequence. Callbacks obey the rules of `Step::for_all`.
namespace everypath {

using ItemPredicate = FunctionRef<std::optional<Bool>(const Value&)>;
using ItemMeasure = FunctionRef<std::optional<Int>(const Value&)>;

/// That `holds` is true of each item.
std::optional<Bool> every_item(Step& step, const Sequence& items, ItemPredicate holds);
/// Whether each item is sure to be an int, and no bool.
bool holds_only_ints(Step& step, const Sequence& items);
/// The sum of `measure` over the items.
std::optional<Int> total_over(Step& step, const Sequence& items, ItemMeasure measure);

/// `Step::for_all`, except that a range with constant ends never gives a quantifier unless it is
/// very long, and stops at the first index that is known to fail.
std::optional<Bool> every_index(Step& step, const Int& low, const Int& high, IndexPredicate holds);
/// `holds(index)` without a fork.
std::optional<Bool> holds_at(Step& step, const Int& index, IndexPredicate holds);

/// The indices that [low, high) can contain, if they are few enough to be treated one by one.
struct IndexHull {
  std::int64_t low;
  std::int64_t high;
};
std::optional<IndexHull> small_hull(Step& step, const Int& low, const Int& high);

}  // namespace everypath
