#pragma once

#include <string_view>

#include "model/memory/heap.h"
#include "model/step.h"
#include "model/value.h"

namespace everypath {

/// An iterator written in C++: the object behind a value of `Kind::kCursor`.
/// Derive from `Cloneable<YourCursor, Cursor>`.
class Cursor : public Object {
 public:
  /// What CPython calls its type, such as "list_iterator".
  [[nodiscard]] virtual std::string_view type_name() const = 0;
  /// The next item, or unbound at the end. `self` is the value that refers to this cursor.
  /// It must decide all that it needs first, and only then write, through `step.edit(self)`.
  virtual Value advance(Step& step, const Value& self) const = 0;

  /// How many items it has given. Never negative; a proof may make it symbolic.
  Int position;
};

/// An iterator over a str, bytes, tuple, list or range. It sees changes to a list.
Value make_sequence_cursor(Step& step, const Value& sequence);

}  // namespace everypath
