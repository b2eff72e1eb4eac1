#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/fuzzing/dice.h"
#include "analysis/fuzzing/dictionary.h"
#include "analysis/fuzzing/text_mutator.h"
#include "analysis/fuzzing/tracer.h"
#include "analysis/subject/failures/failure.h"

namespace everypath::fuzzing {

inline constexpr std::uint64_t kStepsOfARun = 30'000;

/// Who hears of what the fuzzer finds.
struct Judge {
  /// Gets each input that fails in a new way, and gives whether that counts. Absent for no fuzzing.
  std::function<bool(const Trial&)> try_trial;
  /// Whether it also gets those that reach new code of the project.
  bool wants_coverage = false;
  bool wants_it_shrunk = true;
  /// Whether code is new in the call, though the making of the inputs has run it before.
  bool tells_call_from_preparation = false;
  bool wants_runs_without_inputs = false;  // which differ in what the outside world gives
  Observer* lines = nullptr;  // hears of the statements that runs reach, unless it is null
};

/// Coverage-guided concrete search. It keeps the inputs that reach new branches, and mutates them
/// with what their runs have compared and looked up. A failure is shrunk, and then replayed as any
/// other.
class Fuzzer {
 public:
  Fuzzer(Session& session, const Subject& subject, Judge judge);

  /// Makes one run.
  void advance();
  [[nodiscard]] std::uint64_t runs() const { return runs_; }
  /// Whether it has reached no new code for long, by the measure of how long that took before.
  [[nodiscard]] bool has_stalled() const;

  // For a solver that helps it on.

  [[nodiscard]] bool has_unsolved_input() const { return !unsolved_.empty(); }
  /// The latest of the inputs that have reached new code of the project.
  Trial take_unsolved_input();
  /// Of the conditional jump that the frame is at.
  [[nodiscard]] bool has_gone_both_ways(const Frame& frame) const {
    return tracer_.has_gone_both_ways(frame);
  }
  void adopt(Trial trial) { consider(std::move(trial)); }

 private:
  struct Entry {
    Trial trial;
    Hints hints;
    std::uint64_t spent = 0;  // on its mutants, divided by its promise
    std::uint64_t promise = 1;
  };

  /// Gives the trial the choices that its run makes.
  std::optional<Failure> run(Trial& trial, Hints* hints);
  [[nodiscard]] std::uint64_t steps_of_a_run() const;
  void take_turn();
  void consider(Trial trial);
  void report(const Trial& trial, const Failure& failure);
  [[nodiscard]] Material material_for(const Entry* entry);
  [[nodiscard]] Trial fresh_trial(const Material* material) const;

  Session& session_;
  const Subject& subject_;
  Judge judge_;
  Dice dice_;
  Dictionary dictionary_;
  Tracer tracer_;
  std::vector<Entry> corpus_;
  std::vector<std::size_t> unsolved_;  // in the corpus
  /// By whether the input looks odd, so that a plain one is still sought after one that does.
  std::map<std::pair<Failure, bool>, unsigned> reports_;
  Ending::Kind last_ending_ = Ending::Kind::kReturn;
  std::uint64_t exclusions_ = 0;
  std::uint64_t cuts_ = 0;
  std::uint64_t longest_run_ = 0;
  bool has_ended_a_run_ = false;
  bool has_covered_subject_ = false;
  std::uint64_t runs_ = 0;
  std::uint64_t spent_ = 0;
  std::uint64_t last_progress_ = 0;  // what had been spent by then
};

}  // namespace everypath::fuzzing
