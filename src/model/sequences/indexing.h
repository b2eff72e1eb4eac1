#pragma once

#include <optional>

#include "model/sequences/sequence.h"
#include "model/step.h"
#include "model/value.h"

namespace everypath {

/// What `slice.indices` gives.
struct SliceIndices {
  Int start;
  Int stop;
  Int stride;
};
SliceIndices slice_indices(Step& step, const Slice& bounds, const Int& size);

/// `self[key]` for a tuple or list.
Value subscript_of(Step& step, const Value& self, const Value& key);
/// Raises unless `key` is an index. The message speaks of `self`.
Int as_subscript(Step& step, const Value& self, const Value& key);

}  // namespace everypath
