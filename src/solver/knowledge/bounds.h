#pragma once

#include <cstddef>
#include <optional>

#include "solver/knowledge/literal_set.h"
#include "solver/knowledge/scoped_map.h"

namespace everypath {

/// Keeps an interval for the subject of each assumed comparison, and decides conditions by
/// interval arithmetic over those.
class KnownBounds {
 public:
  explicit KnownBounds(const LiteralSet& literals) : literals_(literals) {}

  /// Learns from a literal that is in the literal set already. Returns false on a contradiction.
  bool assume(const Literal& literal);

  /// Whether the bounds of the operands of a literal's subject rule the literal out.
  [[nodiscard]] bool refutes(const Literal& literal) const;
  [[nodiscard]] std::optional<bool> truth_of(const Term& condition) const;
  [[nodiscard]] Interval interval_of(const Term& integer) const;

  [[nodiscard]] std::size_t mark() const { return entries_.mark(); }
  void undo_to(std::size_t mark) { entries_.undo_to(mark); }

 private:
  struct Entry {
    Interval interval;
    /// Whether the literal set has a disequality on this subject.
    bool has_holes = false;
  };

  /// Each query looks at no more nodes than this, which also bounds its recursion.
  static constexpr int kFuel = 200;

  [[nodiscard]] Interval without_holes_at_ends(const Int& subject, Interval interval) const;
  std::optional<bool> truth_of(const Term& condition, int& fuel) const;
  std::optional<bool> truth_of_conjunction(const Term& conjunction, int& fuel) const;
  Interval interval_of(const Term& integer, int& fuel) const;
  Interval interval_from_operands(const Term& integer, int& fuel) const;

  const LiteralSet& literals_;
  ScopedMap<Entry> entries_;
};

}  // namespace everypath
