#include "model/tables/table_cursor.h"

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "model/abstraction/summaries.h"
#include "model/sequences/sequence.h"
#include "model/tables/lookup.h"
#include "model/tables/unordered.h"

namespace everypath {
namespace {

/// Goes from entry to entry, in the order of CPython where that is known.
class EntryCursor final : public TableCursor {
 public:
  EntryCursor(Value source, const HashTable& content, TablePart shown, bool is_ordered)
      : TableCursor(std::move(source), content, shown, is_ordered), start_(start_of(content)) {}

  [[nodiscard]] Rc<Object> clone() const override { return make_rc<EntryCursor>(*this); }
  [[nodiscard]] bool is_numbered() const override { return false; }

 private:
  struct Progress {
    std::int64_t symbolic = 0;
    std::size_t listed = 0;
  };

  static const SymbolicInput* start_of(const HashTable& content) {
    return content.symbolic() ? &content.symbolic()->place() : nullptr;
  }

  Value next_item(Step& step, const Value& self) const override {
    const HashTable& content = step.read<HashTable>(table());
    if (start_of(content) != start_) step.cut("in an iteration over a table that a proof replaced");
    Progress progress = progress_;
    const std::optional<Place> place = next_place(step, content, progress);
    if (place && same(position, Int(0))) depend_on_order(step, table());
    Value item = place ? table_item(step, content, *place, part()) : Value();
    step.edit<EntryCursor>(self).progress_ = progress;
    return item;
  }

  std::optional<Place> next_place(Step& step, const HashTable& content, Progress& progress) const {
    const SymbolicEntries* symbolic = content.symbolic();
    while (symbolic && step.decide(progress.symbolic < symbolic->extent())) {
      const std::int64_t at = progress.symbolic++;
      symbolic->define_distinct(step, at);
      if (!step.decide(symbolic->is_removed(at))) return Place{.is_symbolic = true, .at = at};
    }
    const auto number = content.next_entry(table().kind(), progress.listed);
    return number ? std::optional(Place{.at = *number}) : std::nullopt;
  }

  const SymbolicInput* start_;
  Progress progress_;
};

/// Takes each entry by its number. Where the order is not known, any entry may come at any time.
class SummaryCursor final : public TableCursor {
 public:
  using TableCursor::TableCursor;

  [[nodiscard]] Rc<Object> clone() const override { return make_rc<SummaryCursor>(*this); }
  [[nodiscard]] bool is_numbered() const override { return true; }

 private:
  Value next_item(Step& step, const Value& /*self*/) const override {
    if (!step.decide(position < size())) return {};
    step.approximate(Approximation::kOver, "that the keys of a table differ is left open");
    const NumberedItems items(step, table(), part());
    if (table().is(Kind::kDict) && same(items.count(), step.settle(size())))
      return items.at(step, position);
    const Int number = step.fresh_value(SymbolicType::integer({.lower = 0}), "an entry").as_int();
    step.assume(number < items.count());
    Value item = items.at(step, number);
    step.assume(item.is_bound());
    return item;
  }
};

}  // namespace

TableCursor::TableCursor(Value table, const HashTable& content, TablePart part, bool is_ordered)
    : table_(std::move(table)),
      part_(part),
      is_ordered_(is_ordered),
      size_(content.size()),
      revision_(content.revision()) {}

std::string_view TableCursor::type_name() const {
  static constexpr std::array<std::string_view, 3> kNames{"dict_keyiterator", "dict_valueiterator",
                                                          "dict_itemiterator"};
  return table_.is(Kind::kDict) ? kNames[static_cast<std::size_t>(part_)] : "set_iterator";
}

Value TableCursor::advance(Step& step, const Value& self) const {
  if (has_ended) return {};
  if (const HashTable& content = step.read<HashTable>(table_); content.revision() != revision_) {
    if (is_ordered_ && step.decide(position == size_)) return {};
    if (step.decide(content.size() != size_)) {
      step.raise(Error::kRuntimeError, "{} changed size during iteration",
                 table_.is(Kind::kDict) ? "dictionary" : "Set");
    }
    step.unsupported("replacing keys during an iteration over them is not modelled");
  }
  Value item = next_item(step, self);
  auto& edited = step.edit<TableCursor>(self);
  edited.has_ended = !item.is_bound();
  if (item.is_bound()) edited.position = edited.position + 1;
  return item;
}

Value table_item(Step& step, const HashTable& table, const Place& place, TablePart part) {
  if (part == TablePart::kKeys) return table.key_at(step, place);
  if (part == TablePart::kValues) return table.value_at(step, place);
  return make_tuple({table.key_at(step, place), table.value_at(step, place)});
}

Value make_table_cursor(Step& step, const Value& table, TablePart part, bool is_ordered) {
  const bool takes_numbers = is_summarised(step, table);
  const HashTable& content = step.read<HashTable>(table);
  if (takes_numbers)
    return step.allocate(Kind::kCursor, make_rc<SummaryCursor>(table, content, part, is_ordered));
  return step.allocate(Kind::kCursor, make_rc<EntryCursor>(table, content, part, is_ordered));
}

}  // namespace everypath
