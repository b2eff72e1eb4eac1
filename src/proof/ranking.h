#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "machine/state.h"
#include "model/abstraction/generalize.h"
#include "solver/solver.h"
#include "term/inspect.h"

namespace everypath {

/// One way around a loop, or from a function's entry to a call of itself.
struct Turn {
  /// Notes that what `root` stood for, an int or something with a length, is now `quantity`.
  void follow(const SymbolicInput& root, const std::optional<Int>& quantity);
  /// That all that it follows is as it was.
  [[nodiscard]] Bool stands_still() const;

  State state;                  // at its end
  std::size_t first_fact = 0;   // of its own
  Horizon horizon;              // what is from before it is the same in all turns
  std::vector<Int> quantities;  // the symbols for the state at its start
  TermMap<Term> next;           // and their values at its end
  std::vector<Int> measures;    // that are worth a try, besides those that its path suggests
  bool is_known_to_end = false;
  bool makes_choices = false;
};

/// The turns that a proof has abstracted. It terminates if a lexicographic ranking function shows
/// that no run takes those of one cycle for ever.
class Cycles {
 public:
  /// `cycle` tells one entry to a loop, or one induction, from all others.
  void add(std::shared_ptr<const void> cycle, Turn turn);
  [[nodiscard]] std::size_t size() const { return turns_.size(); }
  void keep_first(std::size_t count) { turns_.resize(count); }

  /// Those of the first cycle for which no ranking function is found.
  [[nodiscard]] std::vector<const Turn*> unranked(Solver& solver) const;

 private:
  struct Entry {
    std::shared_ptr<const void> cycle;
    Turn turn;
  };

  std::vector<Entry> turns_;
};

}  // namespace everypath
