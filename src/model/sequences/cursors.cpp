#include "model/sequences/cursors.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "model/objects.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

class ForwardCursor final : public Cloneable<ForwardCursor, IndexedCursor> {
 public:
  explicit ForwardCursor(Value sequence) : sequence_(std::move(sequence)) {}

  void for_each_value(ValueVisitor visit) const override { visit(sequence_); }
  [[nodiscard]] std::string_view type_name() const override {
    switch (sequence_.kind()) {
      case Kind::kStr:
        return "str_iterator";
      case Kind::kBytes:
        return "bytes_iterator";
      case Kind::kTuple:
        return "tuple_iterator";
      case Kind::kRange:
        return "range_iterator";
      default:
        return "list_iterator";
    }
  }
  [[nodiscard]] Bool has_item(Step& step, const Int& at) const override {
    return reaches(step, sequence_, at);
  }
  [[nodiscard]] Value item(Step& step, const Int& at) const override {
    return iterated_item(step, sequence_, at);
  }
  [[nodiscard]] Int extent(Step& step) const override { return items_of(step, sequence_).size(); }
  [[nodiscard]] std::vector<Value> parts() const override { return {sequence_}; }

 private:
  Value sequence_;
};

class ReversedCursor final : public Cloneable<ReversedCursor, IndexedCursor> {
 public:
  ReversedCursor(Value sequence, Int last)
      : sequence_(std::move(sequence)), last_(std::move(last)) {}

  void for_each_value(ValueVisitor visit) const override { visit(sequence_); }
  [[nodiscard]] std::string_view type_name() const override {
    if (sequence_.is(Kind::kRange)) return "range_iterator";
    return sequence_.is(Kind::kList) ? "list_reverseiterator" : "reversed";
  }
  [[nodiscard]] Bool has_item(Step& step, const Int& at) const override {
    // A list may have shrunk meanwhile.
    return at <= last_ && (sequence_.is(Kind::kList) ? reaches(step, sequence_, last_ - at) : true);
  }
  [[nodiscard]] Value item(Step& step, const Int& at) const override {
    return iterated_item(step, sequence_, last_ - at);
  }
  [[nodiscard]] Int extent(Step& step) const override {
    if (!sequence_.is(Kind::kList)) return last_ + 1;
    return select(last_ < step.settle(items_of(step, sequence_).size()), last_ + 1, 0);
  }
  [[nodiscard]] std::optional<Sequence> all_items(Step& step) const {
    if (!sequence_.is(Kind::kList) && !sequence_.is(Kind::kTuple)) return std::nullopt;
    return slice(items_of(step, sequence_), last_, -1, extent(step));
  }
  [[nodiscard]] std::vector<Value> parts() const override { return {sequence_, last_}; }

 private:
  Value sequence_;
  Int last_;
};

class EnumerateCursor final : public Cloneable<EnumerateCursor, IndexedCursor> {
 public:
  EnumerateCursor(Value sequence, Int start)
      : sequence_(std::move(sequence)), start_(std::move(start)) {}

  void for_each_value(ValueVisitor visit) const override { visit(sequence_); }
  [[nodiscard]] std::string_view type_name() const override { return "enumerate"; }
  [[nodiscard]] Bool has_item(Step& step, const Int& at) const override {
    return reaches(step, sequence_, at);
  }
  [[nodiscard]] Value item(Step& step, const Int& at) const override {
    return make_tuple({start_ + at, iterated_item(step, sequence_, at)});
  }
  [[nodiscard]] Int extent(Step& step) const override { return items_of(step, sequence_).size(); }
  [[nodiscard]] std::vector<Value> parts() const override { return {sequence_, start_}; }

 private:
  Value sequence_;
  Int start_;
};

class ZipCursor final : public Cloneable<ZipCursor, IndexedCursor> {
 public:
  explicit ZipCursor(Values sequences) : sequences_(sequences.begin(), sequences.end()) {}

  void for_each_value(ValueVisitor visit) const override {
    std::ranges::for_each(sequences_, visit);
  }
  [[nodiscard]] std::string_view type_name() const override { return "zip"; }
  [[nodiscard]] Bool has_item(Step& step, const Int& at) const override {
    Bool all = !sequences_.empty();
    for (const Value& sequence : sequences_) all = all && reaches(step, sequence, at);
    return all;
  }
  [[nodiscard]] Value item(Step& step, const Int& at) const override {
    std::vector<Value> row;
    row.reserve(sequences_.size());
    for (const Value& sequence : sequences_) row.push_back(iterated_item(step, sequence, at));
    return make_tuple(std::move(row));
  }
  [[nodiscard]] Int extent(Step& step) const override {
    std::optional<Int> least;
    for (const Value& sequence : sequences_) {
      const Int size = items_of(step, sequence).size();
      if (!least || step.entails(size <= *least)) {
        least = size;
      } else if (!step.entails(*least <= size)) {
        least = min(*least, size);
      }
    }
    return least.value_or(0);
  }
  [[nodiscard]] std::vector<Value> parts() const override { return sequences_; }

 private:
  std::vector<Value> sequences_;
};

const IndexedCursor* as_indexed(Step& step, const Value& cursor) {
  if (!cursor.is(Kind::kCursor)) step.unsupported("the progress of this iterator is not modelled");
  return dynamic_cast<const IndexedCursor*>(&step.read<Cursor>(cursor));
}

Value intrinsic_cursor_parts(Step& step, Arguments arguments) {
  const IndexedCursor* cursor = as_indexed(step, arguments[0]);
  if (!cursor) return Value::none();
  std::vector<Value> parts = cursor->parts();
  parts.insert(parts.begin(), cursor->has_ended ? Value::none() : Value(cursor->position));
  return make_tuple(std::move(parts));
}

Value intrinsic_owners_of_store(Step& step, Arguments arguments) {
  const Heap& heap = step.heap();
  std::vector<Value> owners;
  for (Ref ref = 0; ref < heap.extent(); ++ref) {
    const auto* owner = heap.holds(ref) ? dynamic_cast<const Instance*>(&heap.at(ref)) : nullptr;
    const Value* store = owner ? owner->attributes.find("__everypath_store__") : nullptr;
    if (store && same(*store, arguments[0])) owners.emplace_back(Kind::kInstance, ref);
  }
  return make_tuple(std::move(owners));
}

Value intrinsic_cursor_remainder(Step& step, Arguments arguments) {
  const IndexedCursor* cursor = as_indexed(step, arguments[0]);
  if (!cursor) return Value::none();
  return cursor->has_ended ? Int(0) : max(cursor->extent(step) - cursor->position, 0);
}

Value intrinsic_copy_cursor(Step& step, Arguments arguments) {
  return step.allocate(Kind::kCursor, step.read<Cursor>(arguments[0]).clone());
}

Value intrinsic_move_cursor(Step& step, Arguments arguments) {
  step.edit<Cursor>(arguments[0]).position = arguments[1].as_int();
  return Value::none();
}

}  // namespace

Natives cursor_intrinsics() {
  static constexpr std::array kIntrinsics{
      Native{"copy_cursor", intrinsic_copy_cursor, 1, 1},
      Native{"cursor_parts", intrinsic_cursor_parts, 1, 1},
      Native{"cursor_remainder", intrinsic_cursor_remainder, 1, 1},
      Native{"move_cursor", intrinsic_move_cursor, 2, 2},
      Native{"owners_of_store", intrinsic_owners_of_store, 1, 1},
  };
  return kIntrinsics;
}

Value IndexedCursor::advance(Step& step, const Value& self) const {
  if (has_ended) return {};
  if (!step.decide(has_item(step, position))) {
    step.edit<IndexedCursor>(self).has_ended = true;
    return {};
  }
  Value next = item(step, position);
  auto& cursor = step.edit<IndexedCursor>(self);
  cursor.position = cursor.position + 1;
  return next;
}

const IndexedCursor* unused_cursor(Step& step, const Value& value) {
  if (!value.is(Kind::kCursor)) return nullptr;
  const auto* cursor = dynamic_cast<const IndexedCursor*>(&step.read<Cursor>(value));
  return cursor && !cursor->has_ended && (cursor->position == 0).is_true() ? cursor : nullptr;
}

std::optional<Sequence> drain_reversed(Step& step, const Value& value) {
  const auto* cursor = dynamic_cast<const ReversedCursor*>(unused_cursor(step, value));
  std::optional<Sequence> items = cursor ? cursor->all_items(step) : std::nullopt;
  if (items) step.edit<IndexedCursor>(value).has_ended = true;
  return items;
}

Value make_sequence_cursor(Step& step, const Value& sequence) {
  return step.allocate(Kind::kCursor, make_rc<ForwardCursor>(sequence));
}

Value make_reversed_cursor(Step& step, const Value& sequence) {
  const Int last = step.settle(items_of(step, sequence).size()) - 1;
  return step.allocate(Kind::kCursor, make_rc<ReversedCursor>(sequence, last));
}

Value make_enumerate_cursor(Step& step, const Value& sequence, const Int& start) {
  return step.allocate(Kind::kCursor, make_rc<EnumerateCursor>(sequence, start));
}

Value make_zip_cursor(Step& step, Values sequences) {
  return step.allocate(Kind::kCursor, make_rc<ZipCursor>(sequences));
}

Bool reaches(Step& step, const Value& sequence, const Int& index) {
  if (sequence.is(Kind::kList)) return index < step.read<List>(sequence).items.node().size;
  if (!sequence.is(Kind::kRange)) return index < sequence.as<SequenceNode>().size;
  const auto& range = sequence.as<Range>();
  const Int number = range.start + index * range.stride;
  const Bool ascends = range.stride > 0;
  if (ascends.is_true()) return number < range.stop;
  if (ascends.is_false()) return number > range.stop;
  if (step.entails(ascends)) return number < range.stop;
  return select(ascends, number<range.stop, number> range.stop);
}

Value iterated_item(Step& step, const Value& sequence, const Int& index) {
  if (sequence.is(Kind::kRange)) {
    const auto& range = sequence.as<Range>();
    return range.start + index * range.stride;
  }
  return IndexedView{items_of(step, sequence), sequence.is(Kind::kStr)}.at(step, index);
}

}  // namespace everypath
