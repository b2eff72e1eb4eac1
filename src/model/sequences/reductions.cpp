#include "model/sequences/reductions.h"

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "model/operations.h"
#include "model/sequences/comparison.h"
#include "model/sequences/folds.h"
#include "model/sequences/searches.h"
#include "model/sequences/sequence.h"
#include "model/sequences/views.h"
#include "model/tables/unordered.h"

namespace everypath {
namespace {

/// Whether all items have the truth value `expected`.
std::optional<Bool> all_have_truth(Step& step, const Value& iterable, bool expected) {
  const std::optional<IndexedView> view = indexed_view(step, in_any_order(step, iterable));
  if (!view) return std::nullopt;
  if (view->is_text) return expected ? Bool(true) : view->items.size() == 0;
  return every_item(step, view->items, [&](const Value& item) -> std::optional<Bool> {
    if (item.is(Kind::kInstance) || item.is(Kind::kClass)) return std::nullopt;
    const Bool truth = behaviour_of(item).truth(step, item).as_bool();
    return expected ? truth : !truth;
  });
}

/// `min` or `max`.
class Extreme {
 public:
  /// An item replaces the best so far where `item beats best`.
  Extreme(Step& step, CompareOp beats, std::string_view name)
      : step_(step), beats_(beats), name_(name) {}

  Value of(Arguments arguments) {
    if (arguments.size() > 1) return of_listed(arguments);
    const std::optional<IndexedView> view = indexed_view(step_, in_any_order(step_, arguments[0]));
    if (!view) return Value::declined();
    if (!step_.decide(view->items.size() > 0)) {
      step_.raise(Error::kValueError, "{}() arg is an empty sequence", name_);
    }
    Value best = of_items(listed_if_pinned(step_, view->items));
    if (!view->is_text || best.is(Kind::kDeclined)) return best;
    return make_sequence(Kind::kStr, Sequence(std::vector{std::move(best)}));
  }

 private:
  [[nodiscard]] Int better(const Int& left, const Int& right) const {
    return beats_ == CompareOp::kLess ? min(left, right) : max(left, right);
  }

  Value of_items(const Sequence& items) {
    if (items.items()) return of_listed(*items.items());
    if (const auto* counting = std::get_if<SequenceNode::Counting>(&items.node().form)) {
      return better(counting->start, counting->start + (items.size() - 1) * counting->stride);
    }
    const auto hull = small_hull(step_, 0, items.size());
    const std::optional<Int> best = hull ? of_few_ints(items, hull->high) : of_many_ints(items);
    return best ? Value(*best) : Value::declined();
  }

  Value of_listed(Values items) {
    Value best = items.front();
    for (const Value& item : items.subspan(1)) {
      step_.budget().tick();
      if (item.is(Kind::kInt) && best.is(Kind::kInt)) {
        best = better(best.as_int(), item.as_int());
        continue;
      }
      const std::optional<Bool> wins = ordered(step_, beats_, item, best);
      if (!wins) return Value::declined();
      std::optional<Value> merged = wins->known() ? std::nullopt : select_value(*wins, item, best);
      if (merged) {
        best = *std::move(merged);
      } else if (step_.decide(*wins)) {
        best = item;
      }
    }
    return best;
  }

  std::optional<Int> of_few_ints(const Sequence& items, std::int64_t most) {
    std::optional<Int> best;
    for (std::int64_t at = 0; at < most; ++at) {
      const std::optional<Value> item = items.merged_at(step_, at);
      if (!item || !item->is(Kind::kInt)) return std::nullopt;
      best =
          best ? select(at < items.size(), better(*best, item->as_int()), *best) : item->as_int();
    }
    return best;
  }

  /// A fresh int that no item beats, and that some item equals.
  std::optional<Int> of_many_ints(const Sequence& items) {
    const auto each_int = [&](FunctionRef<Bool(const Int&)> holds) {
      return every_item(step_, items, [&](const Value& item) {
        return item.is(Kind::kInt) ? std::optional(holds(item.as_int())) : std::nullopt;
      });
    };
    if (!holds_only_ints(step_, items)) return std::nullopt;
    const bool is_least = beats_ == CompareOp::kLess;
    Int best(step_.fresh(Sort::kInt, is_least ? kLeastItem : kGreatestItem));
    const auto unbeaten =
        each_int([&](const Int& item) { return is_least ? best <= item : item <= best; });
    const auto absent = each_int([&](const Int& item) { return item != best; });
    if (!unbeaten || !absent) return std::nullopt;
    step_.define(implies(items.size() > 0, *unbeaten && !*absent));
    return best;
  }

  Step& step_;
  CompareOp beats_;
  std::string_view name_;
};

}  // namespace

Value builtin_all(Step& step, Arguments arguments) {
  const std::optional<Bool> all_true = all_have_truth(step, arguments[0], true);
  return all_true ? Value(*all_true) : Value::declined();
}

Value builtin_any(Step& step, Arguments arguments) {
  const std::optional<Bool> all_false = all_have_truth(step, arguments[0], false);
  return all_false ? Value(!*all_false) : Value::declined();
}

Value builtin_sum(Step& step, Arguments arguments) {
  const Value start = arguments.size() > 1 ? arguments[1] : Value(Int(0));
  const std::optional<IndexedView> view = indexed_view(step, in_any_order(step, arguments[0]));
  if (!view || view->is_text || !start.is(Kind::kInt)) return Value::declined();
  const Int size = view->items.size();
  const auto* counting = std::get_if<SequenceNode::Counting>(&view->items.node().form);
  if (counting && size.is_constant()) {
    return start.as_int() + size * counting->start +
           floor_div(size * (size - 1), 2) * counting->stride;
  }
  const std::optional<Int> total = total_over(step, view->items, [](const Value& item) {
    return item.is_integral() ? std::optional(item.as_int()) : std::nullopt;
  });
  return total ? Value(start.as_int() + *total) : Value::declined();
}

Value builtin_min(Step& step, Arguments arguments) {
  return Extreme(step, CompareOp::kLess, "min").of(arguments);
}

Value builtin_max(Step& step, Arguments arguments) {
  return Extreme(step, CompareOp::kGreater, "max").of(arguments);
}

}  // namespace everypath
