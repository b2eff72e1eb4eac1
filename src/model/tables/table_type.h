#pragma once

#include "model/type.h"

namespace everypath {

/// What dict, set and frozenset share.
class TableType : public Type {
 public:
  using Type::Type;

  Value truth(Step& step, const Value& self) const override;
  Value length(Step& step, const Value& self) const override;
  Value contains(Step& step, const Value& self, const Value& item) const override;
  Value iterate(Step& step, const Value& self) const override;

 protected:
  ~TableType() = default;
};

inline bool is_set(const Value& value) {
  return value.is(Kind::kSet) || value.is(Kind::kFrozenSet);
}

/// A new table of `kind` with the entries of `source`, which is a dict exactly if `kind` is.
Value copy_table(Step& step, Kind kind, const Value& source);

// Methods that are natives of more than one type, or intrinsics too.
Value clear_table(Step& step, Arguments arguments);
Value add_to_set(Step& step, Arguments arguments);

}  // namespace everypath
