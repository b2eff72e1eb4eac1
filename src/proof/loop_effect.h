#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "proof/storage.h"

namespace everypath {

/// What the rounds of one entry to a loop can do to the state: which storages change, to values
/// of which shapes, and which facts about hidden counters stay true meanwhile.
class LoopEffect {
 public:
  enum class Growth : std::uint8_t { kNone, kGrew, kInexpressible };

  /// For the loop at whose head the machine stands. It starts with the variables that the loop
  /// assigns, with the shapes that they have now. It forgets those that neither the code nor one of
  /// the `invariants` can read again.
  LoopEffect(Machine& machine, std::size_t loop, std::span<const ir::Clause* const> invariants);

  /// Takes in the state that the machine has after a round. `roots` are those that `havoc` gave.
  Growth absorb(Machine& machine, const std::vector<const Origin*>& roots);
  /// Turns the state at the head into an arbitrary one that rounds can lead to.
  std::vector<const Origin*> havoc(Machine& machine) const;

  [[nodiscard]] const State& entry() const { return entry_; }

 private:
  struct Change {
    Storage storage;
    ShapeRef shape;
  };
  enum class Trait : std::uint8_t { kNotNegative, kWithinSource, kInStep, kKeepsLength };
  struct Claim {
    std::pair<std::size_t, Trait> about;
    Bool fact;
  };

  [[nodiscard]] const ir::Loop& loop() const { return entry_.frame->code().loops[loop_]; }
  /// False if no shape can stand for the storage.
  bool add(const Storage& storage);
  void add_assigned_variables();
  [[nodiscard]] std::vector<Claim> claims(Machine& machine) const;
  [[nodiscard]] std::string name_of(const Storage& storage) const;
  void drop_claims_that_fail_on_entry(Machine& machine);

  State entry_;
  std::size_t loop_;
  std::vector<bool> live_;
  std::vector<ir::Register> dead_but_assigned_;
  std::vector<Change> changes_;
  std::set<std::pair<std::size_t, Trait>> refuted_;
};

}  // namespace everypath
