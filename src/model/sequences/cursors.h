#pragma once

#include <optional>
#include <vector>

#include "model/cursor.h"
#include "model/sequences/sequence.h"
#include "model/step.h"
#include "model/type.h"
#include "model/value.h"

/// Iterators over built-in sequences. Each has one position, so a proof has one number to abstract.
namespace everypath {

/// A cursor whose item at any position can be named without running up to it.
class IndexedCursor : public Cursor {
 public:
  Value advance(Step& step, const Value& self) const final;

  /// Whether there is an item at the position `at`, where there was one at each before it.
  [[nodiscard]] virtual Bool has_item(Step& step, const Int& at) const = 0;
  [[nodiscard]] virtual Value item(Step& step, const Int& at) const = 0;
  /// How many items it gives in all, if no list changes from now on.
  [[nodiscard]] virtual Int extent(Step& step) const = 0;

  /// The sequences that it runs over, and then the number that it starts from, if it has one.
  [[nodiscard]] virtual std::vector<Value> parts() const = 0;

  /// Once it has reported its end it stays there, even if a list grows.
  bool has_ended = false;
};

/// The cursor that `value` refers to, if it is indexed and at its start. Else null.
const IndexedCursor* unused_cursor(Step& step, const Value& value);
/// All the items of such a cursor, if it runs backwards over a tuple or list. That uses it up, so
/// nothing may fork afterwards.
std::optional<Sequence> drain_reversed(Step& step, const Value& value);

// Their sequences are of the built-in types themselves.
Value make_reversed_cursor(Step& step, const Value& sequence);
Value make_enumerate_cursor(Step& step, const Value& sequence, const Int& start);
Value make_zip_cursor(Step& step, Values sequences);

/// Whether a built-in sequence has an item at `index >= 0`, and that item as iteration gives it.
Bool reaches(Step& step, const Value& sequence, const Int& index);
Value iterated_item(Step& step, const Value& sequence, const Int& index);

Natives cursor_intrinsics();

}  // namespace everypath
