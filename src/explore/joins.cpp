#include "explore/joins.h"

#include <algorithm>
#include <utility>

#include "machine/importing/imports.h"

namespace everypath {
namespace {

/// A group that grows past this is not going to shrink again.
constexpr std::size_t kLargestGroup = 16;

std::vector<ir::Address> place_of(const Frame& top) {
  std::vector<ir::Address> place;
  for (const Frame* frame = &top; frame; frame = frame->caller.get()) place.push_back(frame->at);
  std::ranges::reverse(place);
  return place;
}

bool is_loop_head(const Frame& frame) {
  return frame.instruction().opcode == ir::Opcode::kLoopHead;
}

}  // namespace

Joins::Member::Member(State paused)
    : state(std::move(paused)),
      place(place_of(*state.frame)),
      is_at_loop_head(is_loop_head(*state.frame)) {}

Joins::Joins(Search& search) : search_(search), inner_(search.policy().observer) {
  search.policy().observer = this;
}

void Joins::before_statement(Machine& machine) {
  if (std::exchange(skips_a_statement_, false)) return;
  if (inner_) inner_->before_statement(machine);
  if (is_leading_ || search_.waiting().size() > outsiders_) {
    // There, a path that ends only skips a statement of the module.
    if (is_importing(machine.frame()) || keeps_its_turn(machine.frame())) return;
    has_paused_ = true;
    machine.end({.kind = Ending::Kind::kHalt});
  }
  forks_before_ = machine.state().forks;
}

bool Joins::keeps_its_turn(const Frame& top) {
  if (!is_leading_ || search_.waiting().size() > outsiders_ || group_.empty() ||
      group_.size() + ended_.size() + 1 >= kLargestGroup || is_loop_head(top))
    return false;
  const std::vector<ir::Address> place = place_of(top);
  return std::ranges::all_of(
      group_, [&](const Member& other) { return other.is_at_loop_head || place < other.place; });
}

Leaf Joins::next() {
  while (ended_.empty()) {
    outsiders_ = search_.waiting().size() - 1;
    forks_before_ = search_.waiting().back().forks;
    run_next();
    if (!group_.empty()) lead_group();
  }
  Leaf leaf = std::move(ended_.front());
  ended_.pop_front();
  return leaf;
}

void Joins::run_next() {
  Leaf leaf = search_.next();
  skips_a_statement_ = false;
  if (std::exchange(has_paused_, false)) {
    group_.emplace_back(std::move(leaf.state));
  } else {
    ended_.push_back(std::move(leaf));
  }
}

void Joins::lead_group() {
  is_leading_ = true;
  const auto is_behind = [](const Member& left, const Member& right) {
    if (left.is_at_loop_head != right.is_at_loop_head) return right.is_at_loop_head;
    return left.place < right.place;
  };
  for (;;) {
    collect_siblings();
    const Member& hindmost = *std::ranges::min_element(group_, is_behind);
    const std::vector<ir::Address> place = hindmost.place;
    const bool all_are_at_loop_heads = hindmost.is_at_loop_head;
    while (merge_closest_pair(place)) {
    }
    if (group_.size() == 1 || group_.size() + ended_.size() >= kLargestGroup ||
        all_are_at_loop_heads) {
      break;
    }
    const auto runner = std::ranges::find(group_, place, &Member::place);
    search_.add(std::move(runner->state));
    group_.erase(runner);
    skips_a_statement_ = true;
    run_next();
  }
  disband();
}

void Joins::collect_siblings() {
  while (search_.waiting().size() > outsiders_ && group_.size() + ended_.size() < kLargestGroup) {
    run_next();
  }
}

/// Undoing the last fork first keeps the conditions simple.
bool Joins::merge_closest_pair(const std::vector<ir::Address>& place) {
  struct Pair {
    std::size_t first;
    std::size_t second;
    std::size_t shared_facts;
  };
  std::vector<Pair> pairs;
  for (std::size_t second = 1; second < group_.size(); ++second) {
    for (std::size_t first = 0; first < second && group_[second].place == place; ++first) {
      if (group_[first].place != place || (group_[first].was_tried && group_[second].was_tried))
        continue;
      pairs.push_back(
          {first, second, group_[first].state.path.shared_size(group_[second].state.path)});
    }
  }
  std::ranges::stable_sort(pairs, std::ranges::greater(), &Pair::shared_facts);
  for (const Pair& pair : pairs) {
    std::optional<State> merged =
        merger_.merge(group_[pair.first].state, group_[pair.second].state);
    if (!merged) continue;
    if (listener_) listener_(group_[pair.first].state, group_[pair.second].state, *merged);
    group_[pair.first].state = *std::move(merged);
    group_[pair.first].was_tried = false;
    group_.erase(group_.begin() + static_cast<std::ptrdiff_t>(pair.second));
    ++merges_;
    return true;
  }
  for (Member& member : group_) member.was_tried = member.was_tried || member.place == place;
  return false;
}

void Joins::disband() {
  for (std::size_t at = 0; at < group_.size(); ++at) {
    while (merge_closest_pair(std::vector(group_[at].place))) {
    }
  }
  // Forks that are all undone make no round of a loop count against the bounds.
  if (group_.size() == 1 && ended_.empty() && search_.waiting().size() == outsiders_) {
    group_[0].state.forks = forks_before_;
  }
  for (auto member = group_.rbegin(); member != group_.rend(); ++member) {
    search_.add(std::move(member->state));
  }
  group_.clear();
  is_leading_ = false;
}

}  // namespace everypath
