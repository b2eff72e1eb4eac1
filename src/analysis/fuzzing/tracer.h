#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "analysis/fuzzing/dictionary.h"
#include "machine/machine.h"

namespace everypath::fuzzing {

/// Watches concrete runs, libraries included, for branches that no earlier one took so often.
class Tracer final : public Observer {
 public:
  /// `lines` hears of the statements too, unless it is null. What the first `preparing_stages` of a
  /// script reach is counted apart.
  Tracer(Dictionary& dictionary, Observer* lines, std::size_t preparing_stages)
      : dictionary_(dictionary), lines_(lines), preparing_stages_(preparing_stages) {}

  /// With `hints`, the next run lists there what it tests. That makes it slower.
  void begin_run(Hints* hints);

  enum class News : std::uint8_t { kNone, kCount, kLibraryCode, kProjectCode };
  /// What the run has reached first, all of which counts as known from now on.
  News end_run();
  /// Whether this run has reached all the code of the project that the last one to end reached
  /// first.
  [[nodiscard]] bool has_repeated_news() const;
  /// How many statements and ways of jumps this run has reached.
  [[nodiscard]] std::size_t reach() const { return touched_.size(); }
  /// Whether runs have reached each of its statements.
  [[nodiscard]] bool has_covered(const ir::Code& code) const;
  /// Of the conditional jump that the frame is at, in all runs.
  [[nodiscard]] bool has_gone_both_ways(const Frame& frame) const;

  void before_statement(Machine& machine) override;
  void on_jump(Machine& machine, bool is_taken) override;
  void before_operation(Machine& machine) override;

 private:
  struct Counter {
    std::uint8_t hits = 0;     // in this run
    std::uint8_t classes = 0;  // of the counts in earlier runs, one bit each
    bool is_in_project = false;
  };

  void hit(const Machine& machine, std::size_t event);

  Dictionary& dictionary_;
  Observer* lines_;
  std::size_t preparing_stages_;
  Hints* hints_ = nullptr;
  std::vector<Counter> counters_;
  std::vector<std::size_t> touched_;
  std::vector<std::size_t> news_;
  std::unordered_map<const ir::Code*, std::size_t> first_counters_;
  const ir::Code* current_code_ = nullptr;
  std::size_t first_of_current_ = 0;
};

}  // namespace everypath::fuzzing
