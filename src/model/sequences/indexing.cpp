#include "model/sequences/indexing.h"

#include <cstddef>
#include <string_view>

#include "model/operations.h"
#include "model/sequences/sequence_operations.h"
#include "model/sequences/views.h"

namespace everypath {
namespace {

bool surely(Step& step, const Bool& condition) {
  const std::optional<bool> constant = condition.known();
  return constant ? *constant : step.entails(condition);
}

/// One of two numbers, without building the other where the path settles the condition.
Int select_lazily(Step& step, const Bool& condition, FunctionRef<Int()> if_true,
                  FunctionRef<Int()> if_false) {
  if (surely(step, condition)) return if_true();
  if (surely(step, !condition)) return if_false();
  return select(condition, if_true(), if_false());
}

std::optional<Int> slice_bound(Step& step, const Value& bound) {
  if (bound.is_none() || !bound.is_bound()) return std::nullopt;
  if (!is_index(step, bound)) {
    step.raise(Error::kTypeError,
               "slice indices must be integers or None or have an __index__ method");
  }
  return step.settle(as_index(step, bound));
}

/// Counts a negative bound from the end, and keeps it within [lowest, lowest + size].
Int clamp_into(Step& step, const Int& bound, const Int& size, const Int& lowest) {
  const Int highest = lowest + size;
  return select_lazily(
      step, bound >= 0,
      [&] { return surely(step, bound <= highest) ? bound : min(bound, highest); },
      [&] {
        const Int wrapped = bound + size;
        return surely(step, wrapped >= lowest) ? wrapped : max(wrapped, lowest);
      });
}

}  // namespace

Int resolve_index(Step& step, const Int& index, const Int& size, std::string_view complaint) {
  if (index.is_constant()) {
    const bool from_end = (index < 0).is_true();
    if (!step.decide(from_end ? -index <= size : index < size)) {
      step.raise(Error::kIndexError, "{}", complaint);
    }
    return from_end ? step.settle(index + size) : index;
  }
  const bool from_start = step.entails(index >= 0);
  if (!step.decide(from_start ? index < size : -size <= index && index < size)) {
    step.raise(Error::kIndexError, "{}", complaint);
  }
  if (from_start) return step.settle(index);
  const Int wrapped = index + step.settle(size);
  return step.settle(step.entails(index < 0) ? wrapped : select(index < 0, wrapped, index));
}

Int clamp_bound(Step& step, const Value& bound, const Int& size, const Int& otherwise) {
  const std::optional<Int> index = slice_bound(step, bound);
  return index ? clamp_into(step, *index, step.settle(size), 0) : otherwise;
}

SliceIndices slice_indices(Step& step, const Slice& bounds, const Int& length) {
  const Int size = step.settle(length);
  const Int stride = slice_bound(step, bounds.stride).value_or(1);
  if (step.decide(stride == 0)) step.raise(Error::kValueError, "slice step cannot be zero");
  const auto resolve = [&](const Value& bound, const Int& if_ascending, const Int& if_descending) {
    const std::optional<Int> index = slice_bound(step, bound);
    return select_lazily(
        step, stride > 0, [&] { return index ? clamp_into(step, *index, size, 0) : if_ascending; },
        [&] { return index ? clamp_into(step, *index, size, -1) : if_descending; });
  };
  return {resolve(bounds.start, 0, size - 1), resolve(bounds.stop, size, -1), stride};
}

Stretch resolve_slice(Step& step, const Slice& bounds, const Int& size) {
  const auto [start, stop, stride] = slice_indices(step, bounds, size);
  return {start, stride, count_between(step, start, stop, stride)};
}

Sequence slice_of(Step& step, const Sequence& items, const Slice& bounds) {
  Stretch picked = resolve_slice(step, bounds, items.size());
  // A start that had to be clamped picks nothing, so the items can be named without the clamp.
  if (!picked.start.is_constant() && (picked.stride > 0).is_true()) {
    const Int written = slice_bound(step, bounds.start).value_or(0);
    if (!same(written, picked.start) && surely(step, written >= 0)) picked.start = written;
  }
  return slice(items, picked.start, picked.stride, picked.count);
}

Sequence repetition(Step& step, const Sequence& items, const Int& times) {
  const Int count = step.settle(times);
  if (count.is_constant() && !count.small()) {
    step.raise(Error::kOverflowError, "cannot fit 'int' into an index-sized integer");
  }
  return repeat(step, listed_if_pinned(step, items), at_least_zero(step, count));
}

Int as_subscript(Step& step, const Value& self, const Value& key) {
  if (key.is_integral()) return key.as_int();
  if (!is_index(step, key)) {
    step.raise(Error::kTypeError, "{} indices must be integers or slices, not {}",
               type_name(step, self), type_name(step, key));
  }
  return as_index(step, key);
}

Value subscript_of(Step& step, const Value& self, const Value& key) {
  const bool is_list = self.is(Kind::kList);
  const Sequence items = items_of(step, self);
  if (key.is(Kind::kSlice)) {
    const Sequence part = slice_of(step, items, key.as<Slice>());
    return is_list ? make_list(step, part) : make_sequence(Kind::kTuple, part);
  }
  return items.at(step,
                  resolve_index(step, as_subscript(step, self, key), items.size(),
                                is_list ? "list index out of range" : "tuple index out of range"));
}

}  // namespace everypath
