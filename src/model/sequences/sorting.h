#pragma once

#include <optional>
#include <vector>

#include "model/sequences/sequence.h"
#include "model/step.h"
#include "model/value.h"

namespace everypath {

/// The items in ascending order, or nothing where the prelude must compare them one by one.
/// The path forks over the lengths, and on nothing else. One path covers all the longer sequences
/// of ints, and knows less about them.
std::optional<Sequence> sorted_items(Step& step, const Sequence& items);

/// `items` in the stable order of `keys`, if every comparison of two keys has a constant answer.
std::optional<std::vector<Value>> sorted_by_constants(Step& step, const std::vector<Value>& items,
                                                      const std::vector<Value>& keys);

}  // namespace everypath
