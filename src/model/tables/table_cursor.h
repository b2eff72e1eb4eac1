#pragma once

#include <cstdint>
#include <string_view>

#include "model/cursor.h"
#include "model/memory/heap.h"
#include "model/step.h"
#include "model/tables/hash_table.h"
#include "model/value.h"

namespace everypath {

enum class TablePart : std::uint8_t { kKeys, kValues, kItems };

/// What `dict.keys`, `dict.values` and `dict.items` return.
struct DictView final : Cloneable<DictView> {
  DictView(Value of_dict, TablePart shown, bool ordered = false)
      : dict(std::move(of_dict)), part(shown), is_ordered(ordered) {}
  void for_each_value(ValueVisitor visit) const override { visit(dict); }

  Value dict;
  TablePart part;
  /// Of an `OrderedDict`, whose iterators overlook a change made after their last item.
  bool is_ordered;
};

/// An iterator over a table, which notices when keys come or go.
class TableCursor : public Cursor {
 public:
  TableCursor(Value table, const HashTable& content, TablePart part, bool is_ordered);
  void for_each_value(ValueVisitor visit) const final { visit(table_); }
  [[nodiscard]] std::string_view type_name() const final;
  Value advance(Step& step, const Value& self) const final;

  /// Whether its position says all about its progress, so that a proof may replace that.
  [[nodiscard]] virtual bool is_numbered() const = 0;
  /// How many items it gives in all.
  [[nodiscard]] const Int& size() const { return size_; }

  bool has_ended = false;

 protected:
  [[nodiscard]] const Value& table() const { return table_; }
  [[nodiscard]] TablePart part() const { return part_; }
  /// The item at its position, or unbound. It may write to the cursor once it has decided all.
  virtual Value next_item(Step& step, const Value& self) const = 0;

 private:
  Value table_;
  TablePart part_;
  bool is_ordered_;
  Int size_;
  std::uint64_t revision_;
};

/// What an iteration gives for the entry at `place`.
Value table_item(Step& step, const HashTable& table, const Place& place, TablePart part);
/// An iterator over a dict or set. It reads a symbolic one an entry at a time.
Value make_table_cursor(Step& step, const Value& table, TablePart part, bool is_ordered = false);

}  // namespace everypath
