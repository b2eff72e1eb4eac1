#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "explore/search.h"
#include "proof/clauses.h"
#include "proof/loop_effect.h"
#include "proof/modular_calls.h"
#include "proof/ranking.h"

namespace everypath {

struct LoopId {
  const ir::Code* code = nullptr;
  std::size_t index = 0;

  [[nodiscard]] const ir::Loop& loop() const { return code->loops[index]; }
  friend auto operator<=>(const LoopId&, const LoopId&) = default;
};

/// What a proof puts in the place of code. Clauses that are given here are checked exactly as
/// written ones are, so nothing rests on where they come from.
struct Abstractions {
  enum class Calls : std::uint8_t {
    kTrusted,    // only a function whose body is `...`
    kRecursive,  // also one that calls itself
    kAll,        // any function with a contract that can be proved
  };

  Calls calls = Calls::kTrusted;
  const ir::Code* subject = nullptr;  // whose failed induction is to be explained, if any
  bool written_loops = false;         // each loop that has a written invariant
  /// In a rough proof, each loop that is not short is abstracted as soon as it is met.
  Detail detail = Detail::kExact;
  /// More loops, with more invariants. With none, only what the loop leaves alone is known.
  std::map<LoopId, std::vector<ir::Clause>> loops;
  /// More functions, with more postconditions.
  std::map<const ir::Code*, std::vector<ir::Clause>> summaries;
};

/// Lets one arbitrary round stand for a loop, and a contract for a call, and checks that they may.
/// The policy that it runs under must not collect garbage.
class Prover : public ClauseChecker {
 public:
  Prover(Abstractions abstractions, Signatures signatures)
      : abstractions_(std::move(abstractions)), calls_(*this, std::move(signatures)) {}

  std::optional<Value> on_entry(Machine& machine) override;
  void on_loop_head(Machine& machine, std::size_t loop) override;

  [[nodiscard]] const Abstractions& abstractions() const { return abstractions_; }
  [[nodiscard]] bool has_used_contracts() const { return calls_.has_stood_in(); }
  /// Whether it is running a round only to see what that changes. Clauses are passed over then.
  [[nodiscard]] bool is_probing() const { return probe_ != nullptr; }
  /// From that much of the machine's work on, it cuts each path.
  void limit_work(std::uint64_t last) { last_work_ = last; }
  /// The rounds and the recursive calls that it has abstracted so far.
  [[nodiscard]] const Cycles& cycles() const { return cycles_; }

  /// If the frame has just finished an abstract round: the state in which that began.
  static const State* start_of_round(const Frame& frame);

 protected:
  enum class Moment : std::uint8_t { kEntry, kAfterRound };

  /// Ends the paths on which the invariant of the top frame's loop does not hold.
  virtual void establish(Machine& machine, const LoopId& loop, Moment moment);
  /// Keeps only the paths on which it holds.
  virtual void suppose(Machine& machine, const LoopId& loop);
  /// A function of `Abstractions::summaries` has returned in its own proof, and met its clauses.
  virtual void establish_summary(Machine& /*machine*/, const ir::Code& /*code*/,
                                 std::span<const NamedValue> /*variables*/) {}
  /// Its clauses have stood for a call.
  virtual void suppose_summary(Machine& /*machine*/, const ir::Code& /*code*/,
                               std::span<const NamedValue> /*variables*/) {}
  /// Whether no run takes a path that spoils the proof of a contract.
  virtual bool rules_out(Machine& machine, const Leaf& leaf);

 private:
  struct Memo;
  struct Probe;

  [[nodiscard]] bool abstracts(Machine& machine, const LoopId& loop) const;
  [[nodiscard]] std::vector<const ir::Clause*> invariants_of(const LoopId& loop) const;
  void require_decrease(Machine& machine, const LoopId& loop, const Memo& memo);
  std::optional<LoopEffect> find_effect(Machine& machine, const LoopId& loop);
  void enter(Machine& machine, const LoopId& loop, unsigned earlier_tries);
  [[noreturn]] void close_round(Machine& machine, const LoopId& loop, const Memo& memo);

  Abstractions abstractions_;
  ModularCalls calls_;
  Cycles cycles_;
  std::uint64_t last_work_ = UINT64_MAX;
  Probe* probe_ = nullptr;

  friend class ModularCalls;
};

}  // namespace everypath
