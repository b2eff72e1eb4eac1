#include "explore/merge.h"

#include <algorithm>
#include <typeinfo>
#include <utility>

#include "machine/lifetimes/dropped_generators.h"
#include "model/memory/reachability.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "term/inspect.h"

namespace everypath {
namespace {

constexpr int kDeepestMergedTuple = 8;

/// Two paths as one.
struct Junction {
  Path path;
  Bool is_first;  // true on the first of them, and false on the second
};

std::vector<Bool> conditions_from(const Path& path, std::size_t position) {
  std::vector<Bool> conditions;
  for (Fact& fact : path.facts(position)) conditions.push_back(std::move(fact.condition));
  return conditions;
}

std::optional<Junction> junction_of(const Path& first, const Path& second) {
  const std::size_t shared = first.shared_size(second);
  const std::vector<Bool> ours = conditions_from(first, shared);
  const std::vector<Bool> theirs = conditions_from(second, shared);
  const Bool on_first = conjunction(ours);
  const Bool on_second = conjunction(theirs);
  if (ours.empty() || theirs.empty() ||
      ((features_of(on_first) | features_of(on_second)) & (kHasQuantifier | kHasSumOver)) != 0) {
    return std::nullopt;
  }
  const Path before = first.prefix(shared);
  if (!same(ours[0], !theirs[0])) return Junction{before.with(on_first || on_second), on_first};
  const Bool rest = select(ours[0], conjunction(std::span(ours).subspan(1)),
                           conjunction(std::span(theirs).subspan(1)));
  return Junction{before.with(rest), ours[0]};
}

/// Turns parts of the first state into those of the merged one. Each call gives whether it could.
/// References must be equal, so whatever the merged state can reach is in both heaps.
class Blend {
 public:
  explicit Blend(Bool is_first) : is_first_(std::move(is_first)) {}

  bool value(Value& ours, const Value& theirs, int depth = 0) const {
    if (same(ours, theirs)) return true;
    if (ours.kind() != theirs.kind()) return false;
    switch (ours.kind()) {
      case Kind::kBool:
        ours = select(is_first_, ours.as_bool(), theirs.as_bool());
        return true;
      case Kind::kInt:
        ours = select(is_first_, ours.as_int(), theirs.as_int());
        return true;
      case Kind::kStr:
      case Kind::kBytes:
      case Kind::kTuple: {
        Sequence merged(ours.as<SequenceNode>());
        if (!items(merged, Sequence(theirs.as<SequenceNode>()), depth + 1)) return false;
        ours = make_sequence(ours.kind(), merged);
        return true;
      }
      default:
        return false;
    }
  }

  bool object(Object& ours, const Object& theirs) const {
    if (!same(ours.taint, theirs.taint)) return false;
    ours.is_edited = ours.is_edited || theirs.is_edited;
    return as<List>(ours, theirs) || as<Cell>(ours, theirs) || as<Module>(ours, theirs) ||
           as<Instance>(ours, theirs);
  }

 private:
  bool items(Sequence& ours, const Sequence& theirs, int depth = 0) const {
    if (&ours.node() == &theirs.node()) return true;
    if (!ours.items() || !theirs.items() || ours.items()->size() != theirs.items()->size() ||
        depth > kDeepestMergedTuple) {
      return false;
    }
    std::vector<Value> merged = *ours.items();
    for (std::size_t at = 0; at < merged.size(); ++at) {
      if (!value(merged[at], (*theirs.items())[at], depth)) return false;
    }
    ours = Sequence(std::move(merged));
    return true;
  }

  bool attributes(Attributes& ours, const Attributes& theirs) const {
    if (ours.entries().size() != theirs.entries().size()) return false;
    auto other = theirs.entries().begin();
    for (Attributes::Entry& entry : ours.entries()) {
      if (entry.name != other->name || !value(entry.value, other->value)) return false;
      ++other;
    }
    return true;
  }

  template <typename T>
  bool as(Object& ours, const Object& theirs) const {
    return typeid(ours) == typeid(T) && typeid(theirs) == typeid(T) &&
           content(static_cast<T&>(ours), static_cast<const T&>(theirs));
  }
  bool content(List& ours, const List& theirs) const { return items(ours.items, theirs.items); }
  bool content(Cell& ours, const Cell& theirs) const { return value(ours.content, theirs.content); }
  bool content(Module& ours, const Module& theirs) const {
    return ours.name == theirs.name && ours.top_level == theirs.top_level &&
           same(ours.mapping, theirs.mapping) && attributes(ours.globals, theirs.globals);
  }
  bool content(Instance& ours, const Instance& theirs) const {
    return same(ours.type, theirs.type) && same(ours.payload, theirs.payload) && !ours.raised &&
           !theirs.raised && attributes(ours.attributes, theirs.attributes);
  }

  Bool is_first_;
};

constexpr auto kAreOneThing = [](const auto& left, const auto& right) { return same(left, right); };

bool are_one_activation(const Frame& ours, const Frame& theirs) {
  return ours.routine == theirs.routine && ours.at == theirs.at && ours.purpose == theirs.purpose &&
         ours.is_new == theirs.is_new && ours.full_depth == theirs.full_depth &&
         same(ours.module, theirs.module) && same(ours.subject, theirs.subject) &&
         same(ours.at_end, theirs.at_end) &&
         std::ranges::equal(ours.loops, theirs.loops, {}, &LoopProgress::memo, &LoopProgress::memo);
}

bool have_one_history(const State& ours, const State& theirs) {
  const auto name_one_object = [](const NamedObject& left, const NamedObject& right) {
    return left.place == right.place && same(left.object, right.object) &&
           std::ranges::equal(left.indices, right.indices, kAreOneThing);
  };
  return !ours.replay && !theirs.replay && ours.notes == theirs.notes &&
         ours.choices_made == theirs.choices_made &&
         std::ranges::equal(ours.anchors, theirs.anchors, kAreOneThing) &&
         std::ranges::equal(ours.heap.named_objects(), theirs.heap.named_objects(),
                            name_one_object);
}

bool blend_registers(const Blend& blend, Frame& ours, const Frame& theirs,
                     const std::vector<ir::Use>& uses) {
  for (std::size_t slot = 0; slot < ours.registers.size(); ++slot) {
    Value& held = ours.registers[slot];
    const Value& other = theirs.registers[slot];
    if (uses[slot] == ir::Use::kNone) {
      held = {};
    } else if (uses[slot] == ir::Use::kSteering ? !same(held, other) : !blend.value(held, other)) {
      return false;
    }
  }
  return true;
}

bool blend_heap(const Blend& blend, State& ours, Heap theirs) {
  if (ours.heap.pending_lookups() != theirs.pending_lookups() ||
      !std::ranges::equal(ours.heap.being_printed(), theirs.being_printed(), kAreOneThing)) {
    return false;
  }
  const std::vector<Ref> different = theirs.changed_since(ours.heap);
  if (different.empty()) return true;
  Reachability live(ours.heap);
  live.add_old_objects();
  ours.for_each_root([&](const Value& root) { live.add(root); });
  return std::ranges::all_of(different, [&](Ref ref) {
    return !live.reached()[ref] ||
           (theirs.holds(ref) && blend.object(ours.heap.edit(ref), theirs.at(ref)));
  });
}

}  // namespace

const std::vector<ir::Use>& StateMerger::uses_in(const Frame& frame) {
  auto& uses = uses_[&frame.code()];
  if (uses.empty()) uses = ir::uses_of_registers(frame.code());
  return uses[frame.at];
}

std::optional<State> StateMerger::merge(const State& first, const State& second) {
  if (!have_one_history(first, second)) return std::nullopt;
  // Most tries fail, and one that always chooses the first builds no term in finding that out.
  if (!blended(first, second, true)) return std::nullopt;
  // Objects out of reach are forgotten, but a dropped generator must still be noticed.
  if (generators_with_cleanup(first) != generators_with_cleanup(second)) return std::nullopt;
  std::optional<Junction> junction = junction_of(first.path, second.path);
  std::optional<State> merged =
      junction ? blended(first, second, junction->is_first) : std::nullopt;
  if (!merged) return std::nullopt;
  merged->path = std::move(junction->path);
  merged->has_symbols = first.has_symbols || second.has_symbols;
  merged->next_serial = std::max(first.next_serial, second.next_serial);
  merged->forks = std::max(first.forks, second.forks);
  merged->steps = std::max(first.steps, second.steps);
  return merged;
}

std::optional<State> StateMerger::blended(const State& first, const State& second,
                                          const Bool& is_first) {
  const Blend blend(is_first);
  State merged = first;
  Rc<Frame>* ours = &merged.frame;
  for (const Frame* theirs = second.frame.get(); ours->get() != theirs;) {
    if (!*ours || !theirs || !are_one_activation(**ours, *theirs)) return std::nullopt;
    Frame& frame = ours->edit();
    if (!blend_registers(blend, frame, *theirs, uses_in(frame))) return std::nullopt;
    ours = &frame.caller;
    theirs = theirs->caller.get();
  }
  if (!blend_heap(blend, merged, second.heap)) return std::nullopt;
  return merged;
}

}  // namespace everypath
