#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "explore/merge.h"
#include "explore/search.h"

namespace everypath {

/// Drives a search so that its paths meet again, and merges them where they do.
///
/// The states that come of a fork make a group. Whichever is furthest behind runs, a statement at
/// a time, and states that stand at one place are merged. None goes past the head of a loop until
/// the others have come as far as they can.
class Joins final : private Observer {
 public:
  /// Takes the place of the search's observer, and passes on what it hears.
  explicit Joins(Search& search);
  Joins(const Joins&) = delete;
  Joins& operator=(const Joins&) = delete;

  [[nodiscard]] bool is_done() const { return ended_.empty() && search_.is_done(); }
  /// As `Search::next`, but a limit that interrupts it loses states.
  Leaf next();
  /// How often two states have become one.
  [[nodiscard]] std::uint64_t merges() const { return merges_; }
  /// `listener` hears of the two states of each merge, and of the new one.
  using MergeListener = std::function<void(const State&, const State&, State&)>;
  void on_merge(MergeListener listener) { listener_ = std::move(listener); }

 private:
  struct Member {
    explicit Member(State paused);

    State state;
    std::vector<ir::Address> place;  // of each frame, from the bottom up
    bool is_at_loop_head = false;
    bool was_tried = false;  // it merges with no other that was tried at its place
  };

  void before_statement(Machine& machine) override;
  void on_jump(Machine& machine, bool is_taken) override {
    if (inner_) inner_->on_jump(machine, is_taken);
  }
  void on_infeasible(Machine& machine, const Bool& condition) override {
    if (inner_) inner_->on_infeasible(machine, condition);
  }

  /// Whether the running state would be the next to run again, if it paused here.
  bool keeps_its_turn(const Frame& top);
  void run_next();
  void lead_group();
  void collect_siblings();
  bool merge_closest_pair(const std::vector<ir::Address>& place);
  void disband();

  Search& search_;
  Observer* inner_;
  StateMerger merger_;
  MergeListener listener_;
  std::uint64_t merges_ = 0;
  std::deque<Leaf> ended_;

  std::vector<Member> group_;
  std::size_t outsiders_ = 0;       // the waiting states that are older than the group
  std::uint32_t forks_before_ = 0;  // of the state that the group came from
  bool is_leading_ = false;
  bool skips_a_statement_ = false;  // the one at which the running state had paused
  bool has_paused_ = false;
};

}  // namespace everypath
