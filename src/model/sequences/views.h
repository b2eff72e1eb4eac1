#pragma once

#include <cstdint>
#include <optional>

#include "model/name.h"
#include "model/sequences/sequence.h"
#include "model/step.h"
#include "model/value.h"

/// Values of any type, seen as sequences and as indices.
namespace everypath {

/// Whether it is a str, bytes, tuple, list or range, and no instance of a subclass.
inline bool is_sequence(const Value& value) {
  return (value.kind() >= Kind::kStr && value.kind() <= Kind::kRange) || value.is(Kind::kList);
}

/// The items that iterating over `iterable` would give, if that takes no Python code and changes
/// nothing. The path forks over the lengths of a str.
std::optional<Sequence> iterated_items(Step& step, const Value& iterable);

/// The same items as a vector, if the path pins their number to a small one and reading them takes
/// no fork. Otherwise `items` as they are.
Sequence listed_if_pinned(Step& step, Sequence items);

/// Stops the analysis unless the memory limit leaves room to join the two.
void reserve_for_join(Step& step, const Sequence& left, const Sequence& right);

/// Whether `value` is an instance of a class that defines or inherits `name`, built-in bases aside.
bool defines_method(Step& step, const Value& value, Name name);
/// Whether CPython takes it for an index.
bool is_index(Step& step, const Value& value);
/// An index that CPython keeps in a machine word: a constant beyond that is an `OverflowError`.
Int as_count(Step& step, const Value& value);
/// The same check for a constant.
std::int64_t checked_count(Step& step, const Int& constant);

/// `max(number, 0)`, or just `number` where the path shows that to be the same.
Int at_least_zero(Step& step, const Int& number);
/// How many ints `range(start, stop, stride)` has.
Int count_between(Step& step, const Int& start, const Int& stop, const Int& stride);

}  // namespace everypath
