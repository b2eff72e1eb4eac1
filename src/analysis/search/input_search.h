#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/fuzzing/fuzzer.h"
#include "analysis/search/strategies.h"

namespace everypath {

/// The portfolio with which `check`, `tests` and `diff` look for inputs.
class InputSearch {
 public:
  InputSearch(Session& session, const Subject& subject, ProblemMaker make_problem,
              const Weights& weights, const fuzzing::Judge& judge);

  /// For a strategy of the command's own.
  [[nodiscard]] Portfolio& portfolio() { return portfolio_; }

  void take_turn();
  /// Whether there is nothing left to try.
  [[nodiscard]] bool is_over() const { return portfolio_.is_over() && !is_fuzzing_fruitful(); }

  // Out of turn.

  void follow_any_input() { portfolio_.advance_out_of_turn(all_inputs_); }
  /// Makes a concrete run, unless there have been so many. False if it made none. The user's bounds
  /// on the search do not apply to it.
  bool probe_up_to(unsigned count);
  /// Gives the fuzzer its share of what the analysis has spent so far.
  void let_fuzzer_catch_up();
  /// Fuzzes for as long as that keeps reaching new code, but for no more than so many steps
  /// and seconds.
  void fuzz_while_fruitful(std::uint64_t most_steps, std::optional<double> most_seconds = {});
  /// Fuzzes until a limit is reached.
  [[noreturn]] void fuzz_to_the_end();

  [[nodiscard]] const Deepening& all_paths() const { return all_inputs_.searcher.paths(); }
  [[nodiscard]] std::uint64_t fuzzing_runs() const { return fuzzer_.runs(); }
  [[nodiscard]] bool has_short_inputs() const { return short_inputs_.applies(); }
  [[nodiscard]] bool may_fuzz() const { return may_fuzz_; }
  [[nodiscard]] bool is_fuzzing_fruitful() const { return may_fuzz_ && !fuzzer_.has_stalled(); }

 private:
  /// Its steps are kept out of the session's effort, by which the rest of the analysis is timed.
  std::uint64_t fuzz();

  SearchSetting setting_;
  AllInputs all_inputs_;
  ShortInputs short_inputs_;
  Probes probes_;
  Portfolio portfolio_;
  fuzzing::Fuzzer fuzzer_;
  std::vector<std::unique_ptr<Strategy>> plugged_;
  bool may_fuzz_;
  std::uint64_t charged_to_fuzzer_;
};

}  // namespace everypath
