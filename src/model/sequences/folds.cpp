#include "model/sequences/folds.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "model/sequences/searches.h"
#include "model/sequences/sequence_operations.h"

namespace everypath {
namespace {

/// Gathers a conjunction, which is built once at the end.
class Conjuncts {
 public:
  /// Whether the rest still matters.
  bool add(const std::optional<Bool>& condition) {
    is_formula_ = condition.has_value();
    if (is_formula_ && !condition->is_true()) parts_.push_back(*condition);
    return is_formula_ && !condition->is_false();
  }
  [[nodiscard]] std::optional<Bool> result() const {
    return is_formula_ ? std::optional(conjunction(parts_)) : std::nullopt;
  }

 private:
  std::vector<Bool> parts_;
  bool is_formula_ = true;
};

/// A part of a sequence, and how often its items occur in the whole.
struct Portion {
  Sequence items;
  Int times;
};

/// Takes joins and repetitions apart, in order. A solver cannot do that to a sum without induction.
std::vector<Portion> portions_of(Step& step, const Sequence& whole) {
  std::vector<Portion> found;
  std::vector<Portion> pending{{whole, 1}};
  while (!pending.empty()) {
    step.budget().tick();
    const Portion next = std::move(pending.back());
    pending.pop_back();
    const SequenceNode::Form& form = next.items.node().form;
    if (const auto* joined = std::get_if<SequenceNode::Joined>(&form)) {
      pending.push_back({joined->right, next.times});
      pending.push_back({joined->left, next.times});
    } else if (const auto* repeated = std::get_if<SequenceNode::Repeated>(&form)) {
      pending.push_back({repeated->base, next.times * repeated->times});
    } else {
      found.push_back(next);
    }
  }
  return found;
}

/// The items of `base` in [low, high), in some order.
struct Window {
  Sequence base;
  Int low;
  Int high;
};

/// Looks through a slice, so that formulas about `xs[1:]` and `xs` speak of the same indices.
Window window_of(Step& step, const Sequence& items) {
  const Int size = step.settle(items.size());
  if (const auto* sliced = std::get_if<SequenceNode::Sliced>(&items.node().form)) {
    if ((sliced->stride == 1).is_true()) return {sliced->base, sliced->start, sliced->start + size};
    if ((sliced->stride == -1).is_true()) {
      return {sliced->base, sliced->start + 1 - size, sliced->start + 1};
    }
  }
  return {items, 0, size};
}

std::optional<Int> total_of_listed(Step& step, const std::vector<Value>& items,
                                   ItemMeasure measure) {
  Int total;
  for (const Value& item : items) {
    step.budget().tick();
    const std::optional<Int> part = measure(item);
    if (!part) return std::nullopt;
    total = total + *part;
  }
  return total;
}

std::optional<Int> total_of_window(Step& step, const Window& window, ItemMeasure measure) {
  const auto measure_at = [&](const Int& index) { return measure(window.base.at(step, index)); };
  const bool is_fixed = window.low.is_constant() && window.high.is_constant();
  const std::optional<IndexHull> hull = small_hull(step, window.low, window.high);
  if (!is_fixed || !hull) return step.sum_over(window.low, window.high, measure_at);
  Int total;
  for (std::int64_t index = hull->low; index < hull->high; ++index) {
    step.budget().tick();
    const std::optional<Int> part =
        step.is_concrete() ? measure_at(index) : step.sum_over(index, index + 1, measure_at);
    if (!part) return std::nullopt;
    total = total + *part;
  }
  return total;
}

/// Each store trades one item for another, so a swap visibly keeps the total.
std::optional<Int> total_of_portion(Step& step, Sequence items, ItemMeasure measure) {
  Int change;
  while (const auto* stored = std::get_if<SequenceNode::Stored>(&items.node().form)) {
    const std::optional<Value> replaced = stored->base.merged_at(step, stored->index);
    const std::optional<Int> lost = replaced ? measure(*replaced) : std::nullopt;
    const std::optional<Int> gained = measure(stored->item);
    if (!lost || !gained) break;
    change = change + *gained - *lost;
    items = Sequence(stored->base);
  }
  const std::optional<Int> total = items.items()
                                       ? total_of_listed(step, *items.items(), measure)
                                       : total_of_window(step, window_of(step, items), measure);
  return total ? std::optional(*total + change) : std::nullopt;
}

std::optional<Bool> every_item_of_portion(Step& step, const Sequence& items, ItemPredicate holds) {
  if (!items.items()) {
    const Window window = window_of(step, items);
    return every_index(step, window.low, window.high,
                       [&](const Int& index) { return holds(window.base.at(step, index)); });
  }
  Conjuncts all;
  for (const Value& item : *items.items()) {
    step.budget().tick();
    if (!all.add(holds(item))) break;
  }
  return all.result();
}

std::optional<Int> first_index_in_hull(Step& step, const Int& low, const Int& high,
                                       const IndexHull& hull, IndexPredicate holds) {
  std::vector<std::pair<Bool, Int>> hits;
  for (std::int64_t index = hull.low; index < hull.high; ++index) {
    step.budget().tick();
    const std::optional<Bool> holds_here = holds_at(step, index, holds);
    if (!holds_here) return std::nullopt;
    const Bool hit = low <= index && index < high && *holds_here;
    if (!hit.is_false()) hits.emplace_back(hit, index);
    if (hit.is_true()) break;
  }
  Int first = high;
  for (auto hit = hits.rbegin(); hit != hits.rend(); ++hit) {
    first = select(hit->first, hit->second, first);
  }
  return first;
}

}  // namespace

std::optional<IndexHull> small_hull(Step& step, const Int& low, const Int& high) {
  constexpr std::int64_t kMostGuarded = 16;
  constexpr std::int64_t kMostFixed = 4096;
  const std::optional<std::int64_t> first = step.bounds(low).lower;
  const std::optional<std::int64_t> limit = step.bounds(high).upper;
  if (!first || !limit) return std::nullopt;
  const bool is_fixed = low.is_constant() && high.is_constant();
  const Int width = Int(*limit) - *first;
  if (!step.is_concrete() && (width > (is_fixed ? kMostFixed : kMostGuarded)).is_true()) {
    return std::nullopt;
  }
  return IndexHull{*first, *limit};
}

std::optional<Bool> holds_at(Step& step, const Int& index, IndexPredicate holds) {
  return step.is_concrete() ? holds(index) : step.for_all(index, index + 1, holds);
}

std::optional<Bool> every_index(Step& step, const Int& low, const Int& high, IndexPredicate holds) {
  const bool is_fixed = low.is_constant() && high.is_constant();
  const std::optional<IndexHull> hull = is_fixed ? small_hull(step, low, high) : std::nullopt;
  if (!hull) return step.for_all(low, high, holds);
  Conjuncts all;
  for (std::int64_t index = hull->low; index < hull->high; ++index) {
    step.budget().tick();
    if (!all.add(holds_at(step, index, holds))) break;
  }
  return all.result();
}

std::optional<Bool> every_item(Step& step, const Sequence& items, ItemPredicate holds) {
  if (items.items()) return every_item_of_portion(step, items, holds);
  Conjuncts all;
  for (const Portion& portion : portions_of(step, items)) {
    const std::optional<Bool> part = every_item_of_portion(step, portion.items, holds);
    if (!all.add(part ? std::optional(portion.times == 0 || *part) : std::nullopt)) break;
  }
  return all.result();
}

bool holds_only_ints(Step& step, const Sequence& items) {
  const auto if_int = [](const Value& item) {
    return item.is(Kind::kInt) ? std::optional(Bool(true)) : std::nullopt;
  };
  return every_item(step, items, if_int).has_value();
}

std::optional<Int> total_over(Step& step, const Sequence& items, ItemMeasure measure) {
  if (items.items()) return total_of_listed(step, *items.items(), measure);
  Int total;
  for (const Portion& portion : portions_of(step, items)) {
    const std::optional<Int> part = total_of_portion(step, portion.items, measure);
    if (!part) return std::nullopt;
    total = total + portion.times * *part;
  }
  return total;
}

std::optional<Int> first_index(Step& step, const Int& low, const Int& high, IndexPredicate holds) {
  const Int from = step.settle(low);
  const Int to = step.settle(high);
  if (const std::optional<IndexHull> hull = small_hull(step, from, to)) {
    return first_index_in_hull(step, from, to, *hull, holds);
  }
  Int first(step.fresh(Sort::kInt, kFirstMatch));
  const std::optional<Bool> is_first = step.for_all(from, to, [&](const Int& index) {
    const std::optional<Bool> here = holds(index);
    return here ? std::optional(implies(index < first, !*here)) : std::nullopt;
  });
  const std::optional<Bool> matches = is_first ? holds_at(step, first, holds) : std::nullopt;
  if (!matches) return std::nullopt;
  step.define(implies(from <= to,
                      from <= first && first <= to && *is_first && implies(first < to, *matches)));
  return first;
}

}  // namespace everypath
