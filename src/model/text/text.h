#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/sequences/sequence.h"
#include "model/step.h"
#include "model/text/unicode.h"
#include "model/value.h"
#include "support/function_ref.h"

namespace everypath {

/// A formula about one index, or about one letter.
using TextTest = FunctionRef<Bool(const Int&)>;

/// A str or bytes, as one operation reads it. Its letters are code points or bytes.
/// Nothing here forks, and on constants everything folds to a constant.
class Text {
 public:
  /// `text` may be of a subclass.
  Text(Step& step, const Value& text);

  [[nodiscard]] const Value& value() const { return value_; }
  [[nodiscard]] const Sequence& letters() const { return letters_; }
  [[nodiscard]] Kind kind() const { return value_.kind(); }
  [[nodiscard]] bool is_bytes() const { return value_.is(Kind::kBytes); }
  [[nodiscard]] const Int& size() const { return size_; }
  [[nodiscard]] bool is_constant() const;
  [[nodiscard]] PythonVersion python() const { return step_->python(); }

  /// What it gives for an index out of range means nothing.
  Int operator[](const Int& index) const;
  /// The letters in [from, to), where `0 <= from <= to <= size`.
  [[nodiscard]] Value part(const Int& from, const Int& to) const;
  /// With `image(letter)` for each letter.
  [[nodiscard]] Value mapped(FunctionRef<Int(const Int&)> image) const;

  [[nodiscard]] Bool all(TextTest letter_test) const;
  [[nodiscard]] Bool any(TextTest letter_test) const;
  /// Whether `piece` lies at `start`, given that it fits there.
  [[nodiscard]] Bool has_at(const Int& start, const Text& piece) const;
  /// Whether `letter` has the property, which in bytes only ASCII can have.
  [[nodiscard]] Bool is(Property property, const Int& letter) const;

 private:
  Step* step_;
  Value value_;
  Sequence letters_;
  Int size_;
};

/// The plain str or bytes that `value` stands for where that kind is wanted, or unbound.
Value text_of_kind(Step& step, Kind kind, const Value& value);
/// An argument that must be of the same kind as `self`. Raises `TypeError` for any other.
Text text_like(Step& step, const Text& self, const Value& argument);

/// The `parts`, which are all of that kind, one after another.
Value concatenate(Step& step, Kind kind, Values parts);

Bool is_between(const Int& letter, char first, char last);
/// The six letters that C's `isspace` accepts.
Bool is_ascii_space(const Int& letter);

/// Whether `holds` is true of each index in [low, high).
Bool throughout(Step& step, const Int& low, const Int& high, TextTest holds);
/// The least index in [low, high) of which `holds` is true, else `high`; `low <= high`.
Int first_where(Step& step, const Int& low, const Int& high, TextTest holds);
/// The greatest such index, else `low - 1`.
Int last_where(Step& step, const Int& low, const Int& high, TextTest holds);

/// A bound on `length` on this path, if it has one so small that each letter can have its own term.
std::optional<std::int64_t> short_bound(Step& step, const Int& length);

/// Stands for a str or bytes that is not worked out: it may be anything.
Value open_text(Step& step, Kind kind, std::string_view what);

}  // namespace everypath
