#include "solver/knowledge/difference_graph.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "solver/search/survey.h"

namespace everypath {
namespace {

/// How many vertices one constraint may move, and one search for a bound may visit.
constexpr std::size_t kMaxMoves = 20'000;
constexpr std::size_t kMaxVisits = 256;

bool is_less(const Int& left, const Int& right) { return (left < right).is_true(); }

}  // namespace

DifferenceGraph::DifferenceGraph() : vertices_(1) {}

std::optional<DifferenceGraph::Difference> DifferenceGraph::difference_of(const Term& integer) {
  // The value of a binder is too costly to follow.
  if ((features_of(integer) & kHasBinder) != 0) return std::nullopt;
  if (op_of(integer) != Op::kSum) return Difference{Int(integer), 0, 0};
  const std::span<const Term> parts = operands_of(integer);
  Difference difference{0, 0, Int(parts[0])};
  for (std::size_t at = 1; at < parts.size(); at += 2) {
    const bool is_plus = same(parts[at], Int(1));
    Int& side = is_plus ? difference.plus : difference.minus;
    if (!side.is_constant() || (!is_plus && !same(parts[at], Int(-1)))) return std::nullopt;
    side = Int(parts[at + 1]);
  }
  return difference;
}

void DifferenceGraph::adopt(Model model) {
  model_ = std::move(model);
  ++epoch_;
  for (const Index vertex : moved_) vertices_[vertex].has_moved = false;
  moved_.clear();
}

void DifferenceGraph::undo_to(Mark mark) {
  for (; links_.size() > mark.links; links_.pop_back()) {
    Link& undone = links_.back();
    std::vector<Follower>& followers = vertices_[undone.leader].followers[undone.direction];
    if (undone.replaced_weight) {
      followers.back().weight = *std::move(undone.replaced_weight);
    } else {
      followers.pop_back();
    }
  }
  if (vertices_.size() == mark.vertices) return;
  vertices_.resize(mark.vertices);
  indices_.undo_to(mark.vertices - 1);
  while (!indexed_.empty() && indexed_.back() >= mark.vertices) indexed_.pop_back();
  std::erase_if(moved_, [&](Index vertex) { return vertex >= mark.vertices; });
}

std::optional<DifferenceGraph::Index> DifferenceGraph::find(const Int& term) const {
  if (term.is_constant()) return kZero;
  const Index* index = indices_.find(term);
  return index ? std::optional(*index) : std::nullopt;
}

DifferenceGraph::Index DifferenceGraph::vertex_for(const Int& term) {
  if (const auto known = find(term)) return *known;
  const Index vertex = vertices_.size();
  vertices_.push_back({.term = term});
  indices_.set(term, vertex);
  if (op_of(term) == Op::kApply && !is_unknown(term)) indexed_.push_back(vertex);
  const Interval range = range_of(term);
  if (range.lower) link(kZero, vertex, -Int(*range.lower));
  if (range.upper) link(vertex, kZero, *range.upper);
  return vertex;
}

const Int& DifferenceGraph::value_of(Index vertex) {
  Vertex& found = vertices_[vertex];
  if (found.epoch != epoch_) {
    found.value = model_.evaluate(found.term);
    if (!found.value.is_constant()) found.value = range_of(found.term).nearest_to_zero();
    found.epoch = epoch_;
  }
  return found.value;
}

void DifferenceGraph::move(Index vertex, Int value) {
  journal_.emplace_back(vertex, value_of(vertex));
  vertices_[vertex].value = std::move(value);
  if (!std::exchange(vertices_[vertex].has_moved, true)) moved_.push_back(vertex);
}

void DifferenceGraph::undo_moves() {
  for (; !journal_.empty(); journal_.pop_back()) {
    vertices_[journal_.back().first].value = std::move(journal_.back().second);
  }
}

// If `left` moves up, `right` must follow it, and if `right` moves down, so must `left`.
void DifferenceGraph::link(Index left, Index right, const Int& weight) {
  add_follower(right, kDown, {left, weight});
  add_follower(left, kUp, {right, -weight});
}

// A loop tightens one constraint in each round, and that must not make a list longer each time.
void DifferenceGraph::add_follower(Index leader, Direction direction, Follower follower) {
  std::vector<Follower>& followers = vertices_[leader].followers[direction];
  if (followers.empty() || followers.back().vertex != follower.vertex) {
    links_.push_back({leader, direction, std::nullopt});
    followers.push_back(std::move(follower));
    return;
  }
  Int& weight = followers.back().weight;
  links_.push_back({leader, direction, weight});
  weight = direction == kDown ? min(weight, follower.weight) : max(weight, follower.weight);
}

DifferenceGraph::Outcome DifferenceGraph::assume(const Literal& literal) {
  const Op op = op_of(literal.atom);
  if (op != Op::kAtMost && op != Op::kEqual) return Outcome::kNotEnforced;
  const std::optional<Difference> subject = difference_of(operands_of(literal.atom)[0]);
  if (!subject) return Outcome::kNotEnforced;
  const Index plus = vertex_for(subject->plus);
  const Index minus = vertex_for(subject->minus);
  if (op == Op::kEqual && !literal.holds) return Outcome::kNotEnforced;
  const Int limit = Int(operands_of(literal.atom)[1]) - subject->offset;

  Outcome outcome =
      literal.holds ? constrain(plus, minus, limit) : constrain(minus, plus, -limit - 1);
  if (op == Op::kEqual && outcome == Outcome::kEnforced) outcome = constrain(minus, plus, -limit);
  const auto can_be_set = [](const Int& term) { return term.is_constant() || is_unknown(term); };
  if (outcome != Outcome::kEnforced) return outcome;
  return can_be_set(subject->plus) && can_be_set(subject->minus) ? outcome : Outcome::kNotEnforced;
}

DifferenceGraph::Outcome DifferenceGraph::constrain(Index left, Index right, const Int& weight) {
  if (is_less(weight, value_of(left) - value_of(right))) {
    // The end with fewer followers moves, or else the newer one, on which fewer facts will rest.
    const auto burden = [&](Index vertex, Direction direction) {
      return std::tuple(vertex == kZero, vertices_[vertex].followers[direction].size(), ~vertex);
    };
    const bool lowers_left = burden(left, kDown) < burden(right, kUp);
    journal_.clear();
    const Push result =
        lowers_left ? make_room(kDown, left, right, weight) : make_room(kUp, right, left, -weight);
    if (result != Push::kDone) {
      undo_moves();
      return result == Push::kCycle ? Outcome::kContradiction : Outcome::kNotEnforced;
    }
  }
  link(left, right, weight);
  return Outcome::kEnforced;
}

// Brings `near - far` to `weight`. `near` moves as far as its bounds allow, and `far` does the
// rest.
DifferenceGraph::Push DifferenceGraph::make_room(Direction first, Index near, Index far,
                                                 const Int& weight) {
  const Int target = value_of(far) + weight;
  Int overshoot = 0;
  Push result = push(first, near, target, far, overshoot);
  if (result != Push::kDone || same(overshoot, Int(0))) return result;

  undo_moves();
  const Int reachable = target - std::exchange(overshoot, 0);
  result = push(first, near, reachable, far, overshoot);
  if (result != Push::kDone) return result;
  result = push(first == kDown ? kUp : kDown, far, reachable - weight, near, overshoot);
  return result == Push::kDone && !same(overshoot, Int(0)) ? Push::kCycle : result;
}

// Moves `start` and all that must follow it. If `fixed` would have to, the constraints form a
// negative cycle. Zero stays where it is; `overshoot` is how far it would have had to go.
DifferenceGraph::Push DifferenceGraph::push(Direction direction, Index start, const Int& target,
                                            Index fixed, Int& overshoot) {
  const auto is_beyond = [direction](const Int& value, const Int& other) {
    return direction == kDown ? is_less(value, other) : is_less(other, value);
  };
  move(start, target);
  queue_.assign(1, start);
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    if (next == kMaxMoves) return Push::kTooLong;
    const Vertex& leader = vertices_[queue_[next]];
    for (const Follower& follower : leader.followers[direction]) {
      Int needed = leader.value + follower.weight;
      if (!is_beyond(needed, value_of(follower.vertex))) continue;
      if (follower.vertex == fixed) return Push::kCycle;
      if (follower.vertex != kZero) {
        move(follower.vertex, std::move(needed));
        queue_.push_back(follower.vertex);
      } else if (is_beyond(needed, overshoot)) {
        overshoot = std::move(needed);
      }
    }
  }
  return Push::kDone;
}

std::optional<bool> DifferenceGraph::truth_of(const Term& atom) {
  const Op op = op_of(atom);
  if (op != Op::kAtMost && op != Op::kEqual) return std::nullopt;
  const std::optional<Difference> subject = difference_of(operands_of(atom)[0]);
  const std::optional<Index> plus = subject ? find(subject->plus) : std::nullopt;
  const std::optional<Index> minus = plus ? find(subject->minus) : std::nullopt;
  if (!minus) return std::nullopt;

  const auto is_impossible = [&](Index left, Index right, const Int& weight) {
    const Mark before = mark();
    const Outcome outcome = constrain(left, right, weight);
    undo_to(before);
    return outcome == Outcome::kContradiction;
  };
  const Int limit = Int(operands_of(atom)[1]) - subject->offset;
  // The present values show that one answer is possible, so only the other can be ruled out.
  const Int present = value_of(*plus) - value_of(*minus);
  std::optional<bool> answer;
  if (is_less(limit, present)) {
    if (is_impossible(*plus, *minus, limit)) answer = false;
  } else if (op == Op::kEqual && is_less(present, limit)) {
    if (is_impossible(*minus, *plus, -limit)) answer = false;
  } else if (is_impossible(*minus, *plus, -limit - 1)) {
    if (op == Op::kAtMost || is_impossible(*plus, *minus, limit - 1)) answer = true;
  }
  return answer;
}

// The shortest path from `right` to `left`. Any path is a bound, so the search may stop early.
std::optional<Int> DifferenceGraph::greatest_difference(Index left, Index right) const {
  const bool from_left = left != kZero;
  const Index source = from_left ? left : right;
  std::unordered_map<Index, Int> distances = {{source, 0}};
  std::vector<Index> queue = {source};
  for (std::size_t next = 0; next < std::min(queue.size(), kMaxVisits); ++next) {
    const Int reached = distances.at(queue[next]);
    for (const Follower& follower : vertices_[queue[next]].followers[from_left ? kUp : kDown]) {
      const Int distance = from_left ? reached - follower.weight : reached + follower.weight;
      const auto [entry, is_new] = distances.try_emplace(follower.vertex, distance);
      if (!is_new && !is_less(distance, entry->second)) continue;
      entry->second = distance;
      // Paths through zero are sums of plain bounds, which need no search.
      if (follower.vertex != kZero) queue.push_back(follower.vertex);
    }
  }
  const auto found = distances.find(from_left ? right : left);
  return found == distances.end() ? std::nullopt : std::optional(found->second);
}

Interval DifferenceGraph::interval_of(const Int& integer) const {
  const std::optional<Difference> difference = difference_of(integer);
  const std::optional<Index> plus = difference ? find(difference->plus) : std::nullopt;
  const std::optional<Index> minus = plus ? find(difference->minus) : std::nullopt;
  if (!minus || *plus == *minus) return {};
  Interval interval;
  if (const auto most = greatest_difference(*plus, *minus)) {
    interval.upper = range_of(difference->offset + *most).upper;
  }
  if (const auto most = greatest_difference(*minus, *plus)) {
    interval.lower = range_of(difference->offset - *most).lower;
  }
  return interval;
}

bool DifferenceGraph::has_room(const Int& term, const Int& value) {
  const std::optional<Index> vertex = find(term);
  if (!vertex) return true;
  const auto& [below, above] = vertices_[*vertex].followers;
  return std::ranges::none_of(below,
                              [&](const Follower& each) {
                                return is_less(value + each.weight, value_of(each.vertex));
                              }) &&
         std::ranges::none_of(above, [&](const Follower& each) {
           return is_less(value_of(each.vertex), value + each.weight);
         });
}

DifferenceGraph::Candidate DifferenceGraph::candidate() {
  Candidate candidate{model_, std::nullopt};
  for (const Index vertex : moved_) {
    const Vertex& moved = vertices_[vertex];
    if (is_unknown(moved.term)) candidate.model.assign(moved.term, moved.value);
  }
  TermMap<Index> owners;
  for (const Index vertex : indexed_) {
    const Int& term = vertices_[vertex].term;
    const Int unknown(candidate.model.unknown_at(term));
    const Index owner = find(unknown).value_or(owners.try_emplace(unknown, vertex).first->second);
    if (owner == vertex) {
      candidate.model.assign(unknown, value_of(vertex));
    } else if (!same(value_of(owner), value_of(vertex))) {
      candidate.clash = {term, vertices_[owner].term};
    }
  }
  return candidate;
}

}  // namespace everypath
