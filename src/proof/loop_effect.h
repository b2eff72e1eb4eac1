#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "proof/ranking.h"
#include "proof/storage.h"

namespace everypath {

/// What the rounds of one entry to a loop can do to the state: which storages change, to values
/// of which types, and which facts about hidden counters stay true meanwhile.
class LoopEffect {
 public:
  enum class Growth : std::uint8_t { kNone, kGrew, kInexpressible };

  /// For the loop at whose head the machine stands. It starts with the variables that the loop
  /// assigns, with the types that they have now. It forgets those that neither the code nor one of
  /// the `invariants` can read again.
  LoopEffect(Machine& machine, std::size_t loop, std::span<const ir::Clause* const> invariants);

  /// Takes in the state that the machine has after a round. `roots` are those that `havoc` gave.
  Growth absorb(Machine& machine, const std::vector<const SymbolicInput*>& roots);
  /// To be called before rounds begin from what `havoc` now gives.
  void begin_anew(Machine& machine);
  /// Turns the state at the head into an arbitrary one that rounds can lead to.
  std::vector<const SymbolicInput*> havoc(Machine& machine) const;

  /// The round that the machine has just finished, which began in the state `start`.
  [[nodiscard]] Turn turn(Machine& machine, const std::vector<const SymbolicInput*>& roots,
                          const State& start) const;

  [[nodiscard]] const State& entry() const { return entry_; }

  bool has_rounds = true;  // whether some path from the head comes back to it

 private:
  enum class Trait : std::uint8_t {
    kNeverFalls,
    kNeverRises,
    kInStep,  // it grows by one with each item that the loop takes
    kWithinSource,
    kLeavesItsStart,  // as None does, once the first item is taken
    kChangesInARound,
    kKeepsKeys,
    kKeepsLengths,
    kSumOfExactInts,
  };
  struct Change {
    Storage storage;
    SymbolicTypeRef type;
    std::set<Trait> refuted;
  };
  struct Claim {
    std::size_t change = 0;
    Trait trait;
    Bool fact;
  };

  [[nodiscard]] const ir::Loop& loop() const { return entry_.frame->code().loops[loop_]; }
  [[nodiscard]] Horizon horizon() const { return {entry_.next_serial}; }
  [[nodiscard]] Generalizer generalizer(Machine& machine, const State& state,
                                        const std::vector<const SymbolicInput*>& roots) const;
  /// False if no type can stand for the storage.
  bool add(Machine& machine, const Storage& storage);
  void add_assigned_variables(Machine& machine);
  [[nodiscard]] std::optional<std::vector<Storage>> changes_in(const State& now) const;
  [[nodiscard]] std::string name_of(const Storage& storage) const;
  void renew_unread(Machine& machine, const Change& change, const SymbolicInput& root) const;

  // In loop_claims.cpp.
  [[nodiscard]] std::vector<Claim> claims(Machine& machine) const;
  void claim_of_quantity(Machine& machine, std::size_t change, std::vector<Claim>& all) const;
  void claim_of_placeholder(const State& now, std::size_t change, std::vector<Claim>& all) const;
  [[nodiscard]] bool keeps_lengths(const State& now, const SymbolicInput& place) const;
  /// Whether there was one.
  bool drop_failing_claims(Machine& machine);
  void drop_claims_that_fail_on_entry(Machine& machine);
  void assume_claims(Machine& machine) const;

  State entry_;
  std::size_t loop_;
  Detail detail_;
  std::vector<bool> live_;
  std::vector<ir::Register> dead_but_assigned_;
  std::vector<Change> changes_;
  bool is_complete_ = true;  // whether `changes_` is what the rounds that it absorbs began with
};

}  // namespace everypath
