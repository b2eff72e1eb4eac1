#pragma once

#include <optional>
#include <string_view>

#include "model/sequences/sequence.h"
#include "model/step.h"
#include "model/value.h"
#include "support/operators.h"

/// What tuple, list, str and bytes share. Concatenation is `join` in model/sequences/sequence.h.
namespace everypath {

/// The place in [0, size) that `index` names, counting from the end if it is negative. It forks
/// once, and raises `IndexError` with `complaint` where the index is out of range.
Int resolve_index(Step& step, const Int& index, const Int& size, std::string_view complaint);

/// The bound of a slice or of a search such as `find`, counted from the end if it is negative and
/// then clamped into [0, size]. None and unbound give `otherwise`. It never forks.
Int clamp_bound(Step& step, const Value& bound, const Int& size, const Int& otherwise);

/// The places that a slice picks: `count` of them, from `start` on, `stride` apart.
struct Stretch {
  Int start;
  Int stride;
  Int count;
};
/// Raises for a bound that is no index and for a step of zero. It forks on nothing else.
Stretch resolve_slice(Step& step, const Slice& bounds, const Int& size);
/// `items[bounds]`.
Sequence slice_of(Step& step, const Sequence& items, const Slice& bounds);

/// `items * times`, which is empty if `times` is negative.
Sequence repetition(Step& step, const Sequence& items, const Int& times);

// Each of these is one formula. It gives nothing where only Python code can compare the items,
// which never happens for those of a str or bytes.

std::optional<Bool> sequences_equal(Step& step, const Sequence& left, const Sequence& right);
/// Any comparison, in lexicographic order.
std::optional<Bool> compare_sequences(Step& step, CompareOp op, const Sequence& left,
                                      const Sequence& right);
/// Whether an item equals `wanted`.
std::optional<Bool> sequence_contains(Step& step, const Sequence& items, const Value& wanted);
/// How many items equal `wanted`.
std::optional<Int> sequence_count(Step& step, const Sequence& items, const Value& wanted);

/// The least index in [low, high) of which `holds` is true, else `high`; `low <= high`. `holds`
/// obeys the rules of `Step::for_all`. Over a long range it is a fresh symbol with its axioms.
std::optional<Int> first_index(Step& step, const Int& low, const Int& high, IndexPredicate holds);

}  // namespace everypath
