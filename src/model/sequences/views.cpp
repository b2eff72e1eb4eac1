#include "model/sequences/views.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "model/abstraction/summaries.h"
#include "model/classes/hierarchy.h"
#include "model/numbers/index_objects.h"
#include "model/operations.h"
#include "model/tables/table_cursor.h"
#include "model/tables/table_type.h"

namespace everypath {
namespace {

Int count_upward(Step& step, const Int& distance, const Int& stride) {
  return floor_div(at_least_zero(step, distance) + stride - 1, stride);
}

std::optional<Sequence> summary_of_keys(Step& step, const Value& iterable) {
  if (step.detail() == Detail::kExact) return std::nullopt;
  const DictView* view = iterable.is(Kind::kDictView) ? &step.read<DictView>(iterable) : nullptr;
  const Value table = view && view->part == TablePart::kKeys ? view->dict : iterable;
  const bool is_table = table.is(Kind::kDict) || is_set(table);
  return is_table && is_summarised(step, table) ? arbitrary_items(step, table) : std::nullopt;
}

}  // namespace

Sequence items_of(Step& step, const Value& sequence) {
  if (sequence.is(Kind::kList)) return step.read<List>(sequence).items;
  if (!sequence.is(Kind::kRange)) return Sequence(sequence.as<SequenceNode>());
  const auto& range = sequence.as<Range>();
  return Sequence(
      *make_rc<SequenceNode>(SequenceNode::Counting{range.start, range.stride},
                             count_between(step, range.start, range.stop, range.stride)));
}

Value IndexedView::at(Step& step, const Int& index) const {
  Value item = items.at(step, index);
  return is_text ? make_letter(item.as_int()) : item;
}

std::optional<IndexedView> indexed_view(Step& step, const Value& value) {
  if (!is_sequence(value)) return std::nullopt;
  return IndexedView{items_of(step, value), value.is(Kind::kStr)};
}

std::optional<Sequence> iterated_items(Step& step, const Value& iterable) {
  if (!is_sequence(iterable)) return summary_of_keys(step, iterable);
  Sequence items = items_of(step, iterable);
  if (iterable.is(Kind::kStr)) {
    if (is_summarised(step, items.size())) return arbitrary_items(step, iterable);
    std::vector<Value> characters = items.enumerate(step);
    step.budget().reserve(static_cast<double>(characters.size() * sizeof(SequenceNode)));
    for (Value& code : characters) code = make_letter(code.as_int());
    return Sequence(std::move(characters));
  }
  if (iterable.is(Kind::kRange) && items.size().is_constant()) {
    return Sequence(items.enumerate(step));
  }
  return items;
}

Sequence listed_if_pinned(Step& step, Sequence items) {
  constexpr std::int64_t kLongest = 256;
  if (items.is_listed()) return items;
  const std::optional<std::int64_t> size = step.settle(items.size()).small();
  if (!size || *size > kLongest) return items;
  std::vector<Value> listed;
  for (std::int64_t index = 0; index < *size; ++index) {
    std::optional<Value> item = items.merged_at(step, index);
    if (!item) return items;
    listed.push_back(*std::move(item));
  }
  return Sequence(std::move(listed));
}

void reserve_for_join(Step& step, const Sequence& left, const Sequence& right) {
  constexpr std::size_t kWorthChecking = 1 << 12;
  if (!left.items() || !right.items() || right.items()->size() < kWorthChecking) return;
  step.budget().reserve(
      static_cast<double>((left.items()->size() + right.items()->size()) * sizeof(Value)));
}

bool defines_method(Step& step, const Value& value, Name name) {
  return value.is(Kind::kInstance) && find_override(step, class_of(step, value), name).is_bound();
}

bool is_index(Step& step, const Value& value) {
  return value.is_integral() || payload_of(step, value).is_integral() ||
         defines_method(step, value, "__index__");
}

Int as_index(Step& step, const Value& value) {
  if (value.is_integral()) return value.as_int();
  if (const Value payload = payload_of(step, value); payload.is_integral()) return payload.as_int();
  // NOLINTNEXTLINE(hicpp-exception-baseclass): it is no error
  if (defines_method(step, value, "__index__")) throw IndexWanted{value};
  step.raise(Error::kTypeError, "'{}' object cannot be interpreted as an integer",
             type_name(step, value));
}

std::int64_t checked_count(Step& step, const Int& constant) {
  const std::optional<std::int64_t> count = constant.small();
  if (!count) step.raise(Error::kOverflowError, "Python int too large to convert to C ssize_t");
  return *count;
}

Int as_count(Step& step, const Value& value) {
  const Int count = step.settle(as_index(step, value));
  if (count.is_constant()) checked_count(step, count);
  return count;
}

Int at_least_zero(Step& step, const Int& number) {
  if (number.is_constant()) return (number >= 0).is_true() ? number : Int(0);
  if (step.entails(number >= 0)) return step.settle(number);
  return step.bounds(number).is_at_most(0) ? Int(0) : max(number, 0);
}

Int count_between(Step& step, const Int& start, const Int& stop, const Int& stride) {
  const Bool ascends = stride > 0;
  if (ascends.is_true()) return count_upward(step, stop - start, stride);
  if (ascends.is_false()) return count_upward(step, start - stop, -stride);
  if (step.entails(ascends)) return count_upward(step, stop - start, stride);
  return select(ascends, count_upward(step, stop - start, stride),
                count_upward(step, start - stop, -stride));
}

}  // namespace everypath
