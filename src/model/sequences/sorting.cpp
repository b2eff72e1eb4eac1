#include "model/sequences/sorting.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>

#include "model/abstraction/summaries.h"
#include "model/sequences/comparison.h"
#include "model/sequences/folds.h"
#include "model/sequences/sequence_operations.h"
#include "model/symbolic/symbolic_type.h"

namespace everypath {
namespace {

/// Whether comparing such values gives constants, and is a total order wherever it does not raise.
bool is_constant_key(Step& step, const Value& key) {
  step.budget().tick();
  switch (key.kind()) {
    case Kind::kNone:
      return true;
    case Kind::kBool:
    case Kind::kInt:
      return key.as_int().is_constant();
    case Kind::kFloat:
      return key.as_double() && !std::isnan(*key.as_double());
    case Kind::kStr:
    case Kind::kBytes:
    case Kind::kTuple:
    case Kind::kList: {
      const Step::Descent descent(step);
      const Sequence parts = items_of(step, key);
      return !descent.is_too_deep() && parts.items() &&
             std::ranges::all_of(*parts.items(),
                                 [&](const Value& part) { return is_constant_key(step, part); });
    }
    default:
      return false;
  }
}

/// Ends a native sort at a comparison that would raise.
struct Incomparable {};

/// Equal ints cannot be told apart, so a network of `min` and `max` sorts them without a fork.
std::vector<Value> sorted_by_network(Step& step, const std::vector<Value>& items) {
  std::vector<Value> sorted;
  for (const Value& item : items) {
    Int carried = item.as_int();
    for (Value& place : sorted) {
      step.budget().tick();
      const Int held = place.as_int();
      place = min(held, carried);
      carried = max(carried, held);  // in this order it tests what `min` has
    }
    sorted.emplace_back(carried);
  }
  return sorted;
}

/// Ascending ints that all come from `items`, which is not empty, and span them. It is left open
/// how often each occurs.
Sequence sorted_by_axioms(Step& step, const Sequence& items) {
  const Int size = items.size();
  const Sequence sorted =
      items_of(step, step.fresh_value(SymbolicType::sequence(Kind::kTuple, SymbolicType::integer()),
                                      "the sorted items"));
  const auto nth = [&](const Int& index) { return sorted.at(step, index).as_int(); };
  step.define(sorted.size() == size);
  const auto define = [&](const std::optional<Bool>& axiom) { step.define(axiom.value_or(true)); };
  define(step.for_all(0, size, [&](const Int& at) {
    return step.for_all(at, size, [&](const Int& later) { return nth(at) <= nth(later); });
  }));
  define(step.for_all(0, size,
                      [&](const Int& at) { return sequence_contains(step, items, nth(at)); }));
  define(every_item(step, items, [&](const Value& item) {
    return nth(0) <= item.as_int() && item.as_int() <= nth(size - 1);
  }));
  step.approximate(Approximation::kOver, "how often each item occurs after sorting is left open");
  return slice(sorted, 0, 1, size);
}

}  // namespace

std::optional<std::vector<Value>> sorted_by_constants(Step& step, const std::vector<Value>& items,
                                                      const std::vector<Value>& keys) {
  // Where an invariant stands for the loop that made the keys, it may not tell how many they are.
  if (keys.size() != items.size()) return std::nullopt;
  if (!std::ranges::all_of(keys, [&](const Value& key) { return is_constant_key(step, key); })) {
    return std::nullopt;
  }
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  const auto is_less = [&](std::size_t left, std::size_t right) {
    step.budget().tick();
    const std::optional<Bool> less = ordered(step, CompareOp::kLess, keys[left], keys[right]);
    if (!less) throw Incomparable();
    return less->is_true();
  };
  try {
    std::ranges::sort(order, [&](std::size_t left, std::size_t right) {
      return left < right ? !is_less(right, left) : is_less(left, right);  // ties keep their order
    });
  } catch (const Incomparable&) {
    return std::nullopt;
  }
  std::vector<Value> sorted;
  sorted.reserve(items.size());
  for (const std::size_t at : order) sorted.push_back(items[at]);
  return sorted;
}

std::optional<Sequence> sorted_items(Step& step, const Sequence& items) {
  constexpr std::size_t kLargestNetwork = 32;
  constexpr int kLongestTriedExactly = 4;
  if (is_summarised(step, items.size()) &&
      (step.detail() == Detail::kRough || !holds_only_ints(step, items)))
    return std::nullopt;
  if (!items.items() && !small_hull(step, 0, step.settle(items.size())) &&
      holds_only_ints(step, items) && step.decide(items.size() > kLongestTriedExactly)) {
    return sorted_by_axioms(step, items);
  }
  const std::vector<Value> listed = items.enumerate(step);
  if (listed.size() < 2) return Sequence(listed);
  if (auto sorted = sorted_by_constants(step, listed, listed)) return Sequence(*std::move(sorted));
  if (listed.size() <= kLargestNetwork &&
      std::ranges::all_of(listed, [](const Value& item) { return item.is(Kind::kInt); })) {
    return Sequence(sorted_by_network(step, listed));
  }
  return std::nullopt;
}

}  // namespace everypath
