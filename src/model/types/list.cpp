#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/abstraction/summaries.h"
#include "model/operations.h"
#include "model/sequences/container_type.h"
#include "model/sequences/cursors.h"
#include "model/sequences/indexing.h"
#include "model/sequences/sequence.h"
#include "model/sequences/sequence_operations.h"
#include "model/sequences/sorting.h"
#include "model/sequences/views.h"
#include "model/type.h"

namespace everypath {
namespace {

/// The items of a list, to be changed. Nothing may fork afterwards.
Sequence& edit_list(Step& step, const Value& list) {
  if (const Sequence& items = step.read<List>(list).items; !items.items()) {
    Sequence pinned = listed_if_pinned(step, items);
    return step.edit<List>(list).items = std::move(pinned);
  }
  return step.edit<List>(list).items;
}

Int list_size(Step& step, const Value& list) { return step.read<List>(list).items.size(); }

void extend_list(Step& step, const Value& list, const Sequence& more) {
  reserve_for_join(step, step.read<List>(list).items, more);
  Sequence& items = edit_list(step, list);
  items.replace(items.size(), items.size(), more);
}

Value assign_slice(Step& step, const Value& list, const Value& key, const Value& iterable) {
  const Stretch target = resolve_slice(step, key.as<Slice>(), list_size(step, list));
  const std::optional<Sequence> given = iterated_items(step, iterable);
  if (!given) return step.hand_over("runtime.sequences.assign_slice", {list, key, iterable});
  if (step.decide(target.stride == 1)) {
    reserve_for_join(step, step.read<List>(list).items, *given);
    edit_list(step, list).replace(target.start, target.start + target.count, *given);
    return Value::none();
  }
  if (!step.decide(given->size() == target.count)) {
    step.raise(Error::kValueError,
               "attempt to assign a sequence to an extended slice of another size");
  }
  if (is_summarised(step, target.count))
    return step.hand_over("runtime.sequences.assign_each", {list, key, make_list(step, *given)});
  const std::vector<Value> values = given->enumerate(step);
  Sequence& items = edit_list(step, list);
  for (std::size_t at = 0; at < values.size(); ++at) {
    items.store(target.start + target.stride * at, values[at]);
  }
  return Value::none();
}

void delete_slice(Step& step, const Value& list, const Slice& bounds) {
  const Stretch doomed = resolve_slice(step, bounds, list_size(step, list));
  if (step.decide(doomed.stride == 1)) {
    return edit_list(step, list).erase(doomed.start, doomed.start + doomed.count);
  }
  const std::int64_t count = checked_count(step, step.enumerate(doomed.count));
  const Int lowest = min(doomed.start, doomed.start + doomed.stride * (count - 1));
  Sequence& items = edit_list(step, list);
  Sequence kept;
  Int next = 0;
  const auto keep_until = [&](const Int& limit) {
    kept.replace(kept.size(), kept.size(), slice(items, next, 1, limit - next));
    next = limit + 1;
  };
  for (std::int64_t at = 0; at < count; ++at) keep_until(lowest + abs(doomed.stride) * at);
  keep_until(items.size());
  items = std::move(kept);
}

Value list_append(Step& step, Arguments arguments) {
  edit_list(step, arguments[0]).append(arguments[1]);
  return Value::none();
}

Value list_clear(Step& step, Arguments arguments) {
  step.edit<List>(arguments[0]).items = Sequence();
  return Value::none();
}

Value list_copy(Step& step, Arguments arguments) {
  return make_list(step, items_of(step, arguments[0]));
}

Value list_extend(Step& step, Arguments arguments) {
  const std::optional<Sequence> more = iterated_items(step, arguments[1]);
  if (!more) return Value::declined();
  extend_list(step, arguments[0], *more);
  return Value::none();
}

Value list_insert(Step& step, Arguments arguments) {
  const Int at = clamp_bound(step, as_count(step, arguments[1]), list_size(step, arguments[0]), 0);
  edit_list(step, arguments[0]).replace(at, at, Sequence(std::vector{arguments[2]}));
  return Value::none();
}

Value list_pop(Step& step, Arguments arguments) {
  const Value& list = arguments[0];
  const Int index = arguments.size() > 1 ? as_count(step, arguments[1]) : Int(-1);
  const Int size = list_size(step, list);
  const bool is_empty = arguments.size() == 1 || (size == 0).is_true();
  const Int at =
      resolve_index(step, index, size, is_empty ? "pop from empty list" : "pop index out of range");
  Value item = items_of(step, list).at(step, at);
  edit_list(step, list).erase(at, at + 1);
  return item;
}

Value list_remove(Step& step, Arguments arguments) {
  const Value& list = arguments[0];
  const std::optional<Occurrence> occurrence =
      find_item(step, items_of(step, list), arguments[1], 0, list_size(step, list));
  if (!occurrence) return Value::declined();
  if (!occurrence->is_found) step.raise(Error::kValueError, "list.remove(x): x not in list");
  edit_list(step, list).erase(occurrence->index, occurrence->index + 1);
  return Value::none();
}

Value list_reverse(Step& step, Arguments arguments) {
  Sequence& items = edit_list(step, arguments[0]);
  items = slice(items, items.size() - 1, -1, items.size());
  return Value::none();
}

Value list_reversed(Step& step, Arguments arguments) {
  return make_reversed_cursor(step, arguments[0]);
}

Value list_sort(Step& step, Arguments arguments) {
  std::optional<Sequence> sorted = sorted_items(step, items_of(step, arguments[0]));
  if (!sorted) return Value::declined();
  step.edit<List>(arguments[0]).items = *std::move(sorted);
  return Value::none();
}

class ListType final : public ContainerType {
 public:
  constexpr ListType() : ContainerType("list", Kind::kList) {}

  [[nodiscard]] Natives methods() const override {
    static constexpr std::array kMethods{
        Native{"append", list_append, 2, 2, list_type},
        Native{"pop", list_pop, 1, 2, list_type},
        Native{"clear", list_clear, 1, 1, list_type},
        Native{"copy", list_copy, 1, 1, list_type},
        Native{"count", count, 2, 2, list_type},
        Native{"extend", list_extend, 2, 2, list_type},
        Native{"index", index, 2, 4, list_type},
        Native{"insert", list_insert, 3, 3, list_type},
        Native{"remove", list_remove, 2, 2, list_type},
        Native{"reverse", list_reverse, 1, 1, list_type},
        Native{"sort", list_sort, 1, 1, list_type},
        Native{"__reversed__", list_reversed, 1, 1, list_type},
    };
    return kMethods;
  }

  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.empty()) return make_list(step, Sequence());
    if (arguments.size() > 1) {
      step.raise(Error::kTypeError, "list expected at most 1 argument, got {}", arguments.size());
    }
    std::optional<Sequence> items = iterated_items(step, arguments[0]);
    if (!items) items = drain_reversed(step, arguments[0]);
    return items ? make_list(step, *items) : Value::declined();
  }

  Value set_item(Step& step, const Value& self, const Value& key,
                 const Value& item) const override {
    if (key.is(Kind::kSlice)) return assign_slice(step, self, key, item);
    const Int at = assigned_place(step, self, key);
    edit_list(step, self).store(at, item);
    return Value::none();
  }

  Value delete_item(Step& step, const Value& self, const Value& key) const override {
    if (key.is(Kind::kSlice)) {
      delete_slice(step, self, key.as<Slice>());
    } else {
      const Int at = assigned_place(step, self, key);
      edit_list(step, self).erase(at, at + 1);
    }
    return Value::none();
  }

  Value in_place(Step& step, BinaryOp op, const Value& self, const Value& other) const override {
    if (op == BinaryOp::kAdd && !defines_method(step, other, "__radd__")) {
      const std::optional<Sequence> more = iterated_items(step, other);
      if (!more) return step.hand_over("runtime.sequences.extended", {self, other});
      extend_list(step, self, *more);
      return self;
    }
    if (op == BinaryOp::kMultiply && is_repeat_count(step, other)) {
      Sequence repeated = repetition(step, items_of(step, self), as_index(step, other));
      step.edit<List>(self).items = std::move(repeated);
      return self;
    }
    return Value::not_implemented();
  }

 private:
  static Int assigned_place(Step& step, const Value& self, const Value& key) {
    return resolve_index(step, as_subscript(step, self, key), list_size(step, self),
                         "list assignment index out of range");
  }
};

}  // namespace

const Type& list_type() {
  static constexpr ListType kType;
  return kType;
}

}  // namespace everypath
