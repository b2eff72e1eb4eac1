#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "explore/search.h"
#include "infer/horn.h"
#include "proof/prover.h"

namespace everypath {

/// A prover that leaves open the invariants and summaries that `Abstractions` names, and writes
/// down what they would have to satisfy.
class Recorder final : public Prover {
 public:
  /// The bound on steps for its policy.
  static constexpr std::uint64_t kSteps = 2'000;

  Recorder(const Abstractions& abstractions, Signatures signatures)
      : Prover(abstractions, std::move(signatures)), wanted_(abstractions) {}

  /// Notes that no run may end as this path does.
  void forbid(Machine& machine, const Leaf& leaf);

  /// Whether a path was cut, so that the record is of no use.
  [[nodiscard]] bool was_cut() const { return was_cut_; }
  /// The abstractions that were given, and those that would have saved the path that was cut.
  [[nodiscard]] const Abstractions& wanted() const { return wanted_; }
  HornSystem finish() &&;

 private:
  void establish(Machine& machine, const LoopId& loop, Moment moment) override;
  void suppose(Machine& machine, const LoopId& loop) override;
  void establish_summary(Machine& machine, const ir::Code& code,
                         std::span<const NamedValue> variables) override;
  void suppose_summary(Machine& machine, const ir::Code& code,
                       std::span<const NamedValue> variables) override;
  bool rules_out(Machine& machine, const Leaf& leaf) override;

  const Use& observe(Machine& machine, const Unknown& unknown,
                     std::span<const NamedValue> variables);
  const Use& observe(Machine& machine, const LoopId& loop);
  void conclude(Machine& machine, const Use& use);
  void premise(Machine& machine, const Use& use);
  [[nodiscard]] HornClause clause_on(const Path& path) const;
  void want_what_runs_in(const State& state);

  HornSystem system_;
  /// A premise is a symbol on the path, so that it follows the path wherever that goes.
  TermMap<const Use*> markers_;
  Abstractions wanted_;
  bool was_cut_ = false;
};

}  // namespace everypath
