#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/step.h"
#include "model/tables/hash_table.h"
#include "model/tables/table_cursor.h"
#include "model/value.h"

/// Reading all of a table for a result that does not depend on the order.
namespace everypath {

/// The items of a set as a tuple, where they are totally ordered, so that sorting them or taking
/// the least gives the same for every order; or a summary of them. Any other value stays as it is.
Value in_any_order(Step& step, const Value& iterable);

/// The items of a dict, a view of one or a set by number, for a formula about all of them.
class NumberedItems {
 public:
  NumberedItems(Step& step, Value table, TablePart part);
  static std::optional<NumberedItems> of(Step& step, const Value& iterable);

  [[nodiscard]] const Value& table() const { return table_; }
  /// Bounds the numbers.
  [[nodiscard]] const Int& count() const { return count_; }
  /// Unbound where the entry was removed.
  [[nodiscard]] Value at(Step& step, const Int& number) const;

 private:
  Value table_;
  TablePart part_;
  Int extent_;  // of the symbolic entries, which come first
  std::vector<std::uint32_t> listed_;
  Int count_;
};

}  // namespace everypath
