#include "model/tables/unordered.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "model/abstraction/summaries.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/lookup.h"
#include "model/tables/table_type.h"

namespace everypath {
namespace {

/// Whether both belong to one family of values, any two of which are ordered.
bool are_totally_ordered(Step& step, const Value& left, const Value& right) {
  const auto is_number = [&](const Value& value) {
    return value.is_integral() ||
           (value.is(Kind::kFloat) && step.entails(!is_nan(value.as_float())));
  };
  if (is_number(left)) return is_number(right);
  if (left.kind() != right.kind()) return false;
  if (!left.is(Kind::kTuple)) return left.is(Kind::kStr) || left.is(Kind::kBytes);
  const Sequence first = items_of(step, left);
  const Sequence second = items_of(step, right);
  return first.items() && second.items() &&
         std::ranges::equal(*first.items(), *second.items(), [&](const auto& a, const auto& b) {
           return are_totally_ordered(step, a, b);
         });
}

}  // namespace

Value in_any_order(Step& step, const Value& iterable) {
  if (!is_set(iterable)) return iterable;
  if (step.read<HashTable>(iterable).symbolic() && is_summarised(step, iterable)) {
    const std::optional<Sequence> items = arbitrary_items(step, iterable);
    return items ? make_sequence(Kind::kTuple, *items) : iterable;
  }
  std::vector<Value> keys = keys_in(step, iterable);
  const auto is_ordered = [&](const Value& key) { return are_totally_ordered(step, keys[0], key); };
  return std::ranges::all_of(keys, is_ordered) ? make_tuple(std::move(keys)) : iterable;
}

std::optional<NumberedItems> NumberedItems::of(Step& step, const Value& iterable) {
  if (iterable.is(Kind::kDictView)) {
    const DictView& view = step.read<DictView>(iterable);
    return NumberedItems(step, view.dict, view.part);
  }
  if (!iterable.is(Kind::kDict) && !is_set(iterable)) return std::nullopt;
  return NumberedItems(step, iterable, TablePart::kKeys);
}

NumberedItems::NumberedItems(Step& step, Value table, TablePart part)
    : table_(std::move(table)), part_(part) {
  const HashTable& content = step.read<HashTable>(table_);
  if (content.symbolic()) extent_ = step.settle(content.symbolic()->extent());
  std::size_t progress = 0;
  while (const auto number = content.next_entry(table_.kind(), progress))
    listed_.push_back(*number);
  count_ = extent_ + listed_.size();
}

Value NumberedItems::at(Step& step, const Int& number) const {
  const HashTable& content = step.read<HashTable>(table_);
  if (listed_.empty() || step.decide(number < extent_)) {
    if (step.decide(content.symbolic()->is_removed(number))) return {};
    return table_item(step, content, {.is_symbolic = true, .at = number}, part_);
  }
  const Int offset = number - extent_;
  auto at = static_cast<std::size_t>(offset.small().value_or(0));
  while (at + 1 < listed_.size() && !step.decide(offset == at)) ++at;
  return table_item(step, content, {.at = listed_[at]}, part_);
}

}  // namespace everypath
