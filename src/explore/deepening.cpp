#include "explore/deepening.h"

#include <algorithm>
#include <utility>

namespace everypath {
namespace {

constexpr std::size_t kMostPostponed = 4096;

constexpr unsigned kHighestLevel = 24;

/// Steps that do not fork are cheap, so their bound grows faster than the others.
std::uint64_t steps_at(unsigned level) {
  constexpr std::uint64_t kFirstSteps = 256;
  return kFirstSteps << (2 * level);
}

}  // namespace

Deepening::Deepening(Machine& machine, const Script& script, const Policy& policy, State start,
                     Order order)
    : search_(machine, script, policy), start_(std::move(start)), widest_(policy.bounds) {
  if (order == Order::kMerging) joins_.emplace(search_);
  if (order == Order::kNovelFirst) novelty_.emplace();
  set_bounds();
  search_.add(start_);
}

bool Deepening::is_level_done() const {
  if (joins_) return joins_->is_done();
  return search_.is_done() && !(novelty_ && novelty_->holds_states());
}

Leaf Deepening::next_in_level() {
  if (joins_) return joins_->next();
  if (!novelty_) return search_.next();
  novelty_->choose(search_.waiting());
  const std::size_t others = search_.waiting().size() - 1;
  Leaf leaf = search_.next();
  novelty_->sift(search_.waiting(), others);
  return leaf;
}

void Deepening::set_bounds() {
  const std::uint32_t rounds = 1U << level_;
  Bounds& bounds = search_.policy().bounds;
  bounds.unroll = std::min(widest_.unroll, rounds);
  bounds.prelude_unroll = std::min(widest_.prelude_unroll, 2 * rounds);
  bounds.steps = std::min(widest_.steps, steps_at(level_));
}

bool Deepening::can_go_further(const Leaf& cut) const {
  const std::uint32_t rounds = 1U << level_;
  if (level_ == kHighestLevel || cut.state.forks >= widest_.forks) return false;
  if (cut.state.steps >= steps_at(level_)) return cut.state.steps < widest_.steps;
  return rounds < widest_.unroll || 2 * rounds < widest_.prelude_unroll;
}

void Deepening::widen() {
  ++level_;
  set_bounds();
  if (std::exchange(has_dropped_states_, false)) {
    search_.add(start_);
  } else {
    for (auto cut = postponed_.rbegin(); cut != postponed_.rend(); ++cut) {
      search_.add(std::move(cut->state));
    }
  }
  postponed_.clear();
}

std::optional<Leaf> Deepening::next() {
  if (is_level_done()) widen();
  Leaf leaf = next_in_level();
  if (!leaf.ending.is(Ending::Kind::kCut)) return leaf;
  last_cut_ = leaf.ending;
  if (!can_go_further(leaf)) return leaf;
  if (postponed_.size() < kMostPostponed) {
    postponed_.push_back(std::move(leaf));
  } else {
    has_dropped_states_ = true;
  }
  return std::nullopt;
}

}  // namespace everypath
