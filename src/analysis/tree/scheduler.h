#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <tuple>

#include "analysis/options.h"
#include "analysis/tree/tree_builder.h"
#include "explore/search.h"

namespace everypath {

/// Drives a search one node at a time, in the order that `--search` names.
class Scheduler final : private Observer {
 public:
  /// Takes the place of the builder as the search's observer, and passes on what it hears.
  Scheduler(Search& search, TreeBuilder& builder, Options::Order order, std::uint64_t seed);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  /// Lets one waiting state run one statement. Gives the end of its path, if it got there.
  std::optional<Leaf> advance();

 private:
  /// The project's instruction at which a state split off, the innermost one, and the answer.
  using Side = std::tuple<const ir::Instruction*, const ir::Instruction*, bool>;

  void before_statement(Machine& machine) override;
  void on_jump(Machine& machine, bool is_taken) override { builder_.on_jump(machine, is_taken); }
  void on_infeasible(Machine& machine, const Bool& condition) override {
    builder_.on_infeasible(machine, condition);
  }

  static Side side_of(const State& state);
  /// The position of the waiting state that runs next.
  std::size_t choose();
  std::size_t least_covered();

  Search& search_;
  TreeBuilder& builder_;
  Options::Order order_;
  std::mt19937_64 random_;
  std::map<Side, std::uint64_t> times_taken_;
  bool has_made_node_ = false;
  bool has_paused_ = false;
};

}  // namespace everypath
