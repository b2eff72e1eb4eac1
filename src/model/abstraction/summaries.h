#pragma once

#include <optional>

#include "model/sequences/sequence.h"
#include "model/step.h"
#include "model/type.h"

/// What stands, in a proof, for an operation on a container of any size.
namespace everypath {

/// Whether a summary is to stand for going through so many items.
bool is_summarised(Step& step, const Int& count);
/// The same for the entries of a dict or set. A summary of a set covers each of its orders.
bool is_summarised(Step& step, const Value& table);

/// As many items as iterating over a built-in sequence, dict or set gives, each of which may be any
/// of those. Nothing if no type covers them.
std::optional<Sequence> arbitrary_items(Step& step, const Value& iterable);

/// The value that a type of the form `kPointer` at `place` leads to.
Value pointed_value(Step& step, const SymbolicInput& place, const std::vector<Int>& indices);

Natives summary_intrinsics();

}  // namespace everypath
