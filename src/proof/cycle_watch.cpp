#include "proof/cycle_watch.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "ir/liveness.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

/// Most loops end before they are worth a look.
constexpr std::uint64_t kStepsBeforeALandmark = 32;

/// Whether a model may write, wait, or ask somebody else. What it remembers lies on the heap.
bool may_have_effects(std::string_view path) {
  constexpr auto kWithEffects = std::to_array<std::string_view>(
      {"functions/print.", "functions/input.", "functions/open.", "runtime/collaborators.",
       "runtime/streams.", "runtime/event_loop."});
  constexpr auto kPureModules = std::to_array<std::string_view>(
      {"stdlib/re/", "stdlib/_sre.", "stdlib/math.", "stdlib/_operator.", "stdlib/itertools.",
       "stdlib/_collections/", "stdlib/_heapq.", "stdlib/_bisect.", "stdlib/unicodedata."});
  const auto is_in_path = [&](std::string_view part) {
    return path.find(part) != std::string_view::npos;
  };
  return is_in_path("stdlib/") ? std::ranges::none_of(kPureModules, is_in_path)
                               : std::ranges::any_of(kWithEffects, is_in_path);
}

bool are_alike(const Value& left, const Value& right);

bool are_alike(const Sequence& left, const Sequence& right) {
  if (&left.node() == &right.node()) return true;
  if (!same(left.size(), right.size())) return false;
  if (left.packed() && right.packed()) return *left.packed() == *right.packed();
  // One level is enough for a loop, and a deeper comparison could take any time.
  const auto is_like = [](const Value& one, const Value& other) {
    return one.is(Kind::kTuple) ? same(one, other) : are_alike(one, other);
  };
  return left.items() && right.items() &&
         std::ranges::equal(*left.items(), *right.items(), is_like);
}

bool are_alike(const Value& left, const Value& right) {
  if (same(left, right)) return true;
  return left.kind() == right.kind() && left.kind() >= Kind::kStr && left.kind() <= Kind::kTuple &&
         are_alike(Sequence(left.as<SequenceNode>()), Sequence(right.as<SequenceNode>()));
}

bool are_alike(const Attributes& left, const Attributes& right) {
  return std::ranges::equal(left.entries(), right.entries(),
                            [](const auto& one, const auto& other) {
                              return one.name == other.name && are_alike(one.value, other.value);
                            });
}

template <typename T>
const T* as_a(const Object& object) {
  return dynamic_cast<const T*>(&object);
}

bool are_alike(const Object& earlier, const Object& later) {
  if (const auto *one = as_a<List>(earlier), *other = as_a<List>(later); one && other)
    return are_alike(one->items, other->items);
  if (const auto *one = as_a<Cell>(earlier), *other = as_a<Cell>(later); one && other)
    return are_alike(one->content, other->content);
  if (const auto *one = as_a<Module>(earlier), *other = as_a<Module>(later); one && other)
    return are_alike(one->globals, other->globals);
  const auto* one = as_a<Instance>(earlier);
  const auto* other = as_a<Instance>(later);
  return one && other && same(one->type, other->type) && same(one->payload, other->payload) &&
         are_alike(one->attributes, other->attributes);
}

}  // namespace

/// An earlier round of the same entry to a loop.
struct CycleWatch::Landmark final : Counted {
  [[nodiscard]] bool is_reached_by(const State& state, std::uint64_t effects_now) const {
    if (!heap || state.choices_made != choices || effects_now != effects) return false;
    const std::vector<Value>& now = state.frame->registers;
    // What lies on the heap may be made anew in each round, and then not be used again.
    for (std::size_t slot = 0; slot < now.size(); ++slot) {
      if (!now[slot].is_on_heap() && now[slot].kind() != Kind::kMethod &&
          !are_alike(now[slot], registers[slot]))
        return false;
    }
    const auto is_as_it_was = [&](Ref ref) {
      return !state.heap.holds(ref) || are_alike(heap->at(ref), state.heap.at(ref));
    };
    if (!std::ranges::all_of(state.heap.changed_since(*heap), is_as_it_was)) return false;
    if (live.empty()) live = ir::live_registers(state.frame->code(), state.frame->at);
    for (std::size_t slot = 0; slot < now.size(); ++slot) {
      if (live[slot] && !are_alike(now[slot], registers[slot])) return false;
    }
    return true;
  }

  std::uint64_t first_step = 0;  // of the loop
  std::uint64_t next_step = 0;   // at which another takes its place
  std::uint64_t effects = 0;
  std::uint32_t choices = 0;
  std::vector<Value> registers;
  std::optional<Heap> heap;  // absent while the loop is young
  mutable std::vector<bool> live;
};

void CycleWatch::on_entry(const Frame& frame) {
  if (is_watching_ && frame.routine->is_model() && may_have_effects(frame.code().module->path))
    ++effects_;
}

void CycleWatch::on_loop_head(Machine& machine, std::size_t loop) {
  Frame& frame = machine.frame();
  const ir::Loop& lowered = frame.code().loops[loop];
  if (lowered.source != ir::kAbsent || frame.routine->is_model()) return;
  const State& state = machine.state();
  const auto* last = static_cast<const Landmark*>(frame.loops[loop].memo.get());
  if (last && last->is_reached_by(state, effects_)) {
    machine.end({.kind = Ending::Kind::kViolation,
                 .where = frame.routine->is_project() ? Location{&frame.code(), lowered.span}
                                                      : machine.location(),
                 .message = "the loop comes back to the same state, so it never ends",
                 .broken = Obligation::kTermination});
  }
  if (last && state.steps < last->next_step) return;
  auto next = make_rc<Landmark>();
  next->first_step = last ? last->first_step : state.steps;
  next->next_step = state.steps + std::max(kStepsBeforeALandmark, state.steps - next->first_step);
  if (last) {
    is_watching_ = true;
    next->effects = effects_;
    next->choices = state.choices_made;
    next->registers = frame.registers;
    next->heap = state.heap;
  }
  frame.loops[loop].memo = next;
}

}  // namespace everypath
