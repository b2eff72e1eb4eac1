#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/drivers/evidence.h"
#include "analysis/search/input_search.h"
#include "proof/prover.h"

namespace everypath {

/// The search for failing runs, with loops unrolled and calls followed: an `InputSearch`, and
/// beside it all inputs with paths merged. If either runs out of paths, that is a proof.
class BugSearch {
 public:
  BugSearch(Session& session, const Subject& subject, Evidence& evidence);
  ~BugSearch();

  /// Does what is cheaper than any proof: about so much effort, and more where the run is
  /// concrete or its paths merge.
  void open(std::uint64_t effort);
  /// Goes on for about so much of the session's effort, or until a new bug is found.
  void advance(std::uint64_t effort);
  /// Goes on for a while if the tree looks finite, and the cheap deciders suffice. Gives whether
  /// that is still so, and only the tree's size has stopped it.
  bool follow_shallow_tree();
  /// As `advance`, if some input is a sequence, and only for as long as the cheap deciders suffice.
  void advance_cheaply(std::uint64_t effort);
  /// Runs some small inputs to their ends. A proof by induction does not see the stack overflow
  /// that these may meet.
  void probe_small_inputs();
  /// Runs inputs for a while, since a proof says nothing of one that never ends.
  void look_for_an_endless_run();
  /// The fuzzer's first few runs, which spare a proof wherever the empty input fails.
  void try_simplest_inputs();
  /// As `fuzz_before_a_proof`, but ahead of any path.
  void fuzz_first();
  /// Parsers defeat proofs slowly, and the fuzzer finds their bugs quickly.
  void fuzz_before_a_proof();
  /// A few hard queries can hold up every turn. So if `analyse` has not ended when the time is
  /// nearly up, the fuzzer gets the rest, and ends in `LimitReached`.
  void leave_time_to_fuzz(FunctionRef<void()> analyse);
  void let_fuzzer_catch_up() { inputs_.let_fuzzer_catch_up(); }
  /// For about so much effort, and then for as long as runs reach new code.
  void go_on_after_a_bug(std::uint64_t effort);
  [[nodiscard]] std::uint64_t fuzzing_runs() const { return inputs_.fuzzing_runs(); }
  [[nodiscard]] bool is_growing() const { return inputs_.is_fuzzing_fruitful(); }
  /// Whether there is nothing left to try.
  [[nodiscard]] bool is_over() const;
  /// Whether every path has been followed to its end, and left no doubt.
  [[nodiscard]] bool is_conclusive() const;
  /// One for each reason.
  [[nodiscard]] const std::vector<Doubt>& doubts() const { return doubts_; }
  /// The last path that a bound has stopped, or null.
  [[nodiscard]] const Ending* last_cut() const { return inputs_.all_paths().last_cut(); }

 private:
  class Problem;
  class MergedPaths;

  void run_concrete_stretch();
  void try_merging();
  [[nodiscard]] bool is_settled() const { return is_conclusive() || !evidence_.bugs.empty(); }

  Session& session_;
  const Subject& subject_;
  Evidence& evidence_;
  Prover checker_;  // it abstracts only what is trusted
  std::vector<Doubt> doubts_;
  InputSearch inputs_;
  std::unique_ptr<MergedPaths> merged_;
  bool has_fuzzed_ = false;
};

}  // namespace everypath
