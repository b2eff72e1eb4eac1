#pragma once

#include <optional>
#include <vector>

#include "model/step.h"
#include "model/symbolic/symbolic_input.h"
#include "model/value.h"

namespace everypath {

/// The entries that a symbolic dict or set starts with, and what has become of them since. Each
/// has a fixed position in [0, extent), and their keys differ.
class SymbolicEntries {
 public:
  struct Overwrite {
    Int position;
    Value value;
  };

  SymbolicEntries(const SymbolicInput& place, std::vector<Int> indices);

  [[nodiscard]] const SymbolicInput& place() const { return *place_; }
  [[nodiscard]] const std::vector<Int>& indices() const { return indices_; }
  /// The latest is last.
  [[nodiscard]] const std::vector<Overwrite>& overwrites() const { return overwrites_; }
  [[nodiscard]] const std::vector<Int>& removed() const { return removed_; }
  /// How many there were at first.
  [[nodiscard]] Int extent() const { return place_->length(indices_); }
  [[nodiscard]] Int size() const { return extent() - removed_.size(); }
  [[nodiscard]] Bool is_removed(const Int& position) const;
  [[nodiscard]] bool starts_as(const SymbolicEntries& other) const;
  /// The positions that were overwritten or removed.
  [[nodiscard]] std::vector<Int> touched() const;

  [[nodiscard]] Value key_at(Step& step, const Int& position) const;
  /// Unbound in a set.
  [[nodiscard]] Value value_at(Step& step, const Int& position) const;
  /// Tells the path that the key at a position differs from all before it.
  void define_distinct(Step& step, std::int64_t position) const;
  /// Where `key` was at first, or -1. Nothing where only Python code can compare it.
  [[nodiscard]] std::optional<Int> position_of(Step& step, const Value& key) const;

  void overwrite(const Int& position, Value value);
  void remove(const Int& position) { removed_.push_back(position); }
  void for_each_value(ValueVisitor visit) const;

 private:
  [[nodiscard]] std::vector<Int> indices_with(const Int& last) const;
  [[nodiscard]] std::optional<Int> position_among(Step& step, const Value& key,
                                                  std::int64_t count) const;
  [[nodiscard]] std::optional<Int> position_by_axiom(Step& step, const Value& key) const;

  const SymbolicInput* place_;
  std::vector<Int> indices_;
  std::vector<Overwrite> overwrites_;  // the latest is last
  std::vector<Int> removed_;           // they differ
};

}  // namespace everypath
