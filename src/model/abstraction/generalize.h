#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "model/abstraction/lattice.h"
#include "model/memory/heap.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/symbolic_input.h"
#include "model/symbolic/symbolic_type.h"

namespace everypath {

class HashTable;
struct Instance;

/// A moment on a path. What a root from before it stands for is the same ever after.
struct Horizon {
  std::uint32_t first_serial = UINT32_MAX;

  [[nodiscard]] bool is_past(const SymbolicInput& place) const;
  /// Whether all its symbols are from before.
  [[nodiscard]] bool is_past(const Term& term) const;
};

/// Finds types that a proof may put in the place of values. A symbolic value shares no object
/// with anything, so each answer is null where that would lose an alias.
class Generalizer {
 public:
  using BoundsOf = std::function<Interval(const Int&)>;

  /// An object of `old` stands for itself. Any other must be met only once, and so must each of
  /// `own_roots`: the symbolic values whose inner objects nothing else refers to.
  Generalizer(const Heap& now, const Heap& old, std::vector<const SymbolicInput*> own_roots = {})
      : now_(now), old_(old), own_roots_(std::move(own_roots)) {}
  /// Here a pointer stands for an object inside a symbolic value from before the horizon, and all
  /// later ones are its own. New instances become records. With `bounds`, types also keep what is
  /// known of numbers and lengths.
  Generalizer(const Heap& now, const Heap& old, Horizon horizon, BoundsOf bounds)
      : now_(now), old_(old), horizon_(horizon), bounds_(std::move(bounds)) {}

  SymbolicTypeRef symbolic_type_of(const Value& value, unsigned depth = 0);
  /// A sequence of that kind.
  SymbolicTypeRef symbolic_type_of(Kind kind, const Sequence& items, unsigned depth = 0);
  SymbolicTypeRef symbolic_type_of(Kind kind, const HashTable& table, unsigned depth = 0);
  /// The content of the objects at a place before the horizon that `old` has not read.
  SymbolicTypeRef type_of_unread(const SymbolicInput& place);

 private:
  [[nodiscard]] bool is_old(const Value& object) const;
  [[nodiscard]] bool lies_in_another(const Value& object) const;
  [[nodiscard]] SymbolicTypeRef integer(const Int& number) const;
  [[nodiscard]] SymbolicTypeRef sized(const SymbolicTypeRef& container, const Int& length) const;
  [[nodiscard]] SymbolicTypeRef restated(const SymbolicType& type) const;
  bool takes_over(const SymbolicInput& place);
  SymbolicTypeRef type_of_object(const Value& object, unsigned depth);
  SymbolicTypeRef type_of_named(const NamedObject& named, unsigned depth);
  SymbolicTypeRef type_of_content(const Value& object, unsigned depth);
  SymbolicTypeRef type_of_instance(const Instance& instance, unsigned depth);
  SymbolicTypeRef type_of_items(const Sequence& items, unsigned depth);
  SymbolicTypeRef type_at(const SymbolicInput& place, unsigned depth);
  SymbolicTypeRef with_edits(SymbolicTypeRef type, const SymbolicInput& place, unsigned depth);

  const Heap& now_;
  const Heap& old_;
  std::vector<const SymbolicInput*> own_roots_;
  std::optional<Horizon> horizon_;
  BoundsOf bounds_;
  std::set<Ref> met_objects_;
  std::vector<const SymbolicInput*> met_places_;
  const NamedObject* visited_ = nullptr;  // whose content is being generalized
};

}  // namespace everypath
