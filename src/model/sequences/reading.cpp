// Reads an item of a sequence by resolving the operations that made it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/sequences/views.h"
#include "model/symbolic/symbolic_input.h"
#include "model/text/numerals.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

/// What an item may be. The first candidate whose guard holds is the item.
struct Candidate {
  Bool guard;
  Value value;  // unbound until an item of an input is read
  const SequenceNode::Input* input = nullptr;
  Int index;
};

/// Whether an item of this type can be read, even past the end, with no fork and no allocation.
bool is_plain_type(const SymbolicType& type) {
  switch (type.form) {
    case SymbolicType::Form::kConstant:
    case SymbolicType::Form::kBool:
    case SymbolicType::Form::kInt:
    case SymbolicType::Form::kFloat:
      return true;
    case SymbolicType::Form::kSequence:
      return type.kind != Kind::kList;
    case SymbolicType::Form::kTuple:
      return std::ranges::all_of(type.parts, [](const auto& part) { return is_plain_type(*part); });
    default:
      return false;
  }
}

Value read_input(Step& step, const SequenceNode::Input& input, const Int& index) {
  std::vector<Int> indices = input.indices;
  indices.push_back(index);
  return symbolic_item(step, input.place->part(0), indices);
}

/// Walks the nodes with a stack of its own, since a chain of them can be of any length.
class CandidateSearch {
 public:
  explicit CandidateSearch(Step& step) : step_(step) {}

  std::vector<Candidate> run(const SequenceNode& root, const Int& index) && {
    pending_.push_back({true, &root, index});
    while (!pending_.empty()) {
      step_.budget().tick();
      const Place place = std::move(pending_.back());
      pending_.pop_back();
      std::visit([&](const auto& form) { expand(form, place); }, place.node->form);
    }
    return std::move(found_);
  }

 private:
  struct Place {
    Bool guard;
    const SequenceNode* node;
    Int index;
  };

  /// The place that was pushed last is tried first.
  void push(const Bool& guard, const Sequence& part, const Int& index) {
    if (!guard.is_false()) pending_.push_back({guard, &part.node(), index});
  }

  Bool is_negative(const Int& number) {
    if (number.is_constant()) return number < 0;
    const Interval bounds = step_.bounds(number);
    if (bounds.is_at_least(0)) return false;
    return bounds.is_at_most(-1) ? Bool(true) : number < 0;
  }

  void expand(const SequenceNode::Packed& /*text*/, const Place& place) {
    expand(*Sequence(*place.node).items(), place);
  }

  void expand(const SequenceNode::Listed& items, const Place& place) {
    const Interval all{0, static_cast<std::int64_t>(items.size()) - 1};
    const Interval reach = intersection(all, step_.bounds(place.index));
    if (reach.is_empty()) return;
    if (auto merged = merge_listed(items, *reach.lower, *reach.upper, place.index)) {
      found_.push_back({place.guard, *std::move(merged)});
      return;
    }
    for (std::int64_t at = *reach.lower; at < *reach.upper; ++at) {
      found_.push_back({place.guard && place.index == at, items[at]});
    }
    found_.push_back({place.guard, items[*reach.upper]});
  }

  /// Halves a long stretch, so that the term stays shallow.
  std::optional<Value> merge_listed(const SequenceNode::Listed& items, std::int64_t first,
                                    std::int64_t last, const Int& index) {
    constexpr std::int64_t kLongestChain = 8;
    if (first == last) return items[first];
    step_.budget().tick();
    const std::int64_t middle = last - first < kLongestChain ? first : first + (last - first) / 2;
    const std::optional<Value> low = merge_listed(items, first, middle, index);
    if (!low) return std::nullopt;
    std::optional<Value> high = merge_listed(items, middle + 1, last, index);
    if (!high || same(*low, *high)) return high;
    return select_value(middle == first ? index == first : index <= middle, *low, *high);
  }

  void expand(const SequenceNode::Input& input, const Place& place) {
    const SymbolicType& type = input.place->part(0).type();
    if (type.form == SymbolicType::Form::kUnion && type.parts.empty()) return;
    if (is_plain_type(type)) {
      found_.push_back({place.guard, read_input(step_, input, place.index)});
    } else {
      found_.push_back({place.guard, Value(), &input, place.index});
    }
  }

  void expand(const SequenceNode::Stored& stored, const Place& place) {
    const Int distance = step_.settle(place.index - stored.index);
    const bool may_hit = distance.is_constant() || step_.bounds(distance).contains(0);
    const Bool hits = may_hit ? distance == 0 : Bool(false);
    if (!hits.is_false()) found_.push_back({place.guard && hits, stored.item});
    if (!hits.is_true()) push(place.guard, stored.base, place.index);
  }

  void expand(const SequenceNode::Sliced& sliced, const Place& place) {
    push(place.guard, sliced.base, sliced.start + place.index * sliced.stride);
  }

  /// The part that is no join goes first, so that guards stay short along a chain.
  void expand(const SequenceNode::Joined& joined, const Place& place) {
    const Int offset = place.index - joined.left.size();
    const Bool in_left = is_negative(offset);
    if (std::holds_alternative<SequenceNode::Joined>(joined.left.node().form)) {
      if (!in_left.is_false()) push(place.guard, joined.left, place.index);
      push(place.guard && !in_left, joined.right, offset);
    } else {
      if (!in_left.is_true()) push(place.guard, joined.right, offset);
      push(place.guard && in_left, joined.left, place.index);
    }
  }

  void expand(const SequenceNode::Repeated& repeated, const Place& place) {
    push(place.guard, repeated.base, floor_mod(place.index, step_.settle(repeated.base.size())));
  }

  void expand(const SequenceNode::Selected& selected, const Place& place) {
    push(place.guard, selected.if_false, place.index);
    push(place.guard && selected.condition, selected.if_true, place.index);
  }

  void expand(const SequenceNode::Counting& counting, const Place& place) {
    found_.push_back({place.guard, counting.start + place.index * counting.stride});
  }

  void expand(const SequenceNode::Mapped& mapped, const Place& place) {
    const Step::Descent descent(step_);
    if (descent.is_too_deep()) step_.cut("a text was converted too many times");
    const Int letter = mapped.base.at(step_, place.index).as_int();
    found_.push_back({place.guard, Int(substitute(mapped.image, mapped.variable, letter))});
  }

  void expand(const SequenceNode::Numeral& numeral, const Place& place) {
    found_.push_back({place.guard, numeral_letter(step_, numeral, place.node->size, place.index)});
  }

  Step& step_;
  std::vector<Place> pending_;
  std::vector<Candidate> found_;
};

std::optional<Value> merge_candidates(std::span<const Candidate> candidates) {
  // No candidate is left only for an index that cannot occur, where any value will do.
  if (candidates.empty()) return Value(Int(0));
  std::optional<Value> merged = candidates.back().value;
  for (std::size_t at = candidates.size(); at-- > 0 && merged;) {
    const Candidate& candidate = candidates[at];
    if (!candidate.value.is_bound()) return std::nullopt;
    if (!same(candidate.value, *merged)) {
      merged = select_value(candidate.guard, candidate.value, *merged);
    }
  }
  return merged;
}

bool can_merge(const Candidate& left, const Candidate& right) {
  if (!left.value.is_bound() || left.value.kind() != right.value.kind()) return false;
  if (same(left.value, right.value)) return true;
  return !left.value.is_on_heap() && select_value(left.guard, left.value, right.value).has_value();
}

/// Forks once for each group of candidates that can be merged, not once for each candidate.
Value decide_among(Step& step, std::vector<Candidate> candidates) {
  while (true) {
    std::vector<Candidate> alike;
    std::vector<Candidate> others;
    std::vector<bool> is_alike;
    for (const Candidate& candidate : candidates) {
      step.budget().tick();
      is_alike.push_back(alike.empty() || can_merge(alike.front(), candidate));
      (is_alike.back() ? alike : others).push_back(candidate);
    }
    Bool picks_alike = is_alike.back() ? Bool(true) : Bool(false);
    for (std::size_t at = candidates.size() - 1; at-- > 0;) {
      const Bool& guard = candidates[at].guard;
      picks_alike = is_alike[at] ? guard || picks_alike : !guard && picks_alike;
    }
    if (!step.decide(picks_alike)) {
      candidates = std::move(others);
      continue;
    }
    if (std::optional<Value> merged = merge_candidates(alike)) return *std::move(merged);
    const Candidate& chosen = *std::find_if(
        alike.begin(), alike.end() - 1, [&](const auto& each) { return step.decide(each.guard); });
    return chosen.input ? read_input(step, *chosen.input, chosen.index) : chosen.value;
  }
}

}  // namespace

Value Sequence::at(Step& step, const Int& index) const {
  if (const auto* letters = packed(); letters && index.is_immediate()) {
    const auto position = static_cast<std::size_t>(index.immediate());
    if (position < letters->size()) return Int((*letters)[position]);
  } else if (const auto* listed = items(); listed && index.is_immediate()) {
    const auto position = static_cast<std::size_t>(index.immediate());
    if (position < listed->size()) return (*listed)[position];
  }
  std::vector<Candidate> candidates = CandidateSearch(step).run(node(), step.settle(index));
  if (std::optional<Value> merged = merge_candidates(candidates)) return *std::move(merged);
  return decide_among(step, std::move(candidates));
}

std::optional<Value> Sequence::merged_at(Step& step, const Int& index) const {
  return merge_candidates(CandidateSearch(step).run(node(), step.settle(index)));
}

std::vector<Value> Sequence::enumerate(Step& step) const {
  if (const auto* listed = items()) return *listed;
  // A path may imply this only through a quantifier, which the solver need not look into.
  if (step.bounds(size()).lower.value_or(-1) < 0) step.define(size() >= 0);
  const std::int64_t count = checked_count(step, step.enumerate(step.settle(size())));
  step.budget().reserve(static_cast<double>(count) * sizeof(Value));
  std::vector<Value> all;
  all.reserve(count);
  const auto* counting = std::get_if<SequenceNode::Counting>(&node().form);
  for (std::int64_t index = 0; index < count; ++index) {
    step.budget().tick();
    all.push_back(counting ? Value(counting->start + index * counting->stride) : at(step, index));
  }
  return all;
}

}  // namespace everypath
