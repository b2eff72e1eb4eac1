#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "explore/joins.h"
#include "explore/novelty.h"
#include "explore/search.h"

namespace everypath {

/// A search whose bounds double whenever it runs out of paths, so that no endless path starves
/// the others. States that were cut go on where they stopped, unless there are too many to keep.
class Deepening {
 public:
  /// How it goes through the paths within the current bounds.
  enum class Order : std::uint8_t { kDepthFirst, kNovelFirst, kMerging };

  /// The bounds of `policy` are the widest that will be tried.
  Deepening(Machine& machine, const Script& script, const Policy& policy, State start,
            Order order = Order::kDepthFirst);

  /// Whether every path has ended, or was cut at the widest bounds.
  [[nodiscard]] bool is_done() const { return is_level_done() && postponed_.empty(); }
  /// Follows one more path. Gives nothing if it was cut and will be taken up again.
  std::optional<Leaf> next();

  /// How often the bounds have doubled.
  [[nodiscard]] unsigned level() const { return level_; }
  /// How often two paths have become one.
  [[nodiscard]] std::uint64_t merges() const { return joins_ ? joins_->merges() : 0; }
  /// Whether there has been but one path so far, and it waits for wider bounds.
  [[nodiscard]] bool is_single_path() const {
    return is_level_done() && postponed_.size() == 1 && postponed_[0].state.forks == 0;
  }
  /// Paths that wait for wider bounds.
  [[nodiscard]] const std::vector<Leaf>& postponed() const { return postponed_; }
  /// The last cut so far, or null.
  [[nodiscard]] const Ending* last_cut() const { return last_cut_ ? &*last_cut_ : nullptr; }

 private:
  [[nodiscard]] bool is_level_done() const;
  Leaf next_in_level();
  void widen();
  void set_bounds();
  [[nodiscard]] bool can_go_further(const Leaf& cut) const;

  Search search_;
  std::optional<Joins> joins_;
  std::optional<Novelty> novelty_;
  State start_;
  Bounds widest_;
  unsigned level_ = 0;
  std::vector<Leaf> postponed_;
  bool has_dropped_states_ = false;
  std::optional<Ending> last_cut_;
};

}  // namespace everypath
