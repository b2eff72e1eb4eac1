#include "machine/lifetimes/lifetimes.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <typeinfo>
#include <unordered_set>
#include <vector>

#include "ir/liveness.h"
#include "machine/formulas/summary.h"
#include "machine/intrinsics.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "support/override.h"
#include "support/utf8.h"

namespace everypath {
namespace {

constexpr Name kWeakAttribute = "__everypath_weak__";
/// In a reference that stands for a `__del__`: the name of the class.
constexpr Name kFinalizedAttribute = "__everypath_finalized__";
/// A tuple of the weak references whose callbacks have not run.
constexpr Name kWatchedKey = "state:watched references";
constexpr Name kLatestClassKey = "state:latest class";

bool is_mortal(const Value& value) {
  return value.is_on_heap() && (value.ref() & Step::kPreludeBit) == 0;
}

const Instance* as_instance(const Object& object) {
  return typeid(object) == typeid(Instance) ? static_cast<const Instance*>(&object) : nullptr;
}

/// Calls `visit` on each object that `value` is, or holds through immutable values.
void for_each_object_in(const Value& value, FunctionRef<void(Ref)> visit) {
  if (is_mortal(value)) return visit(value.ref());
  if (value.kind() < Kind::kTuple || value.kind() > Kind::kAlias) return;
  std::vector<Value> waiting{value};
  std::unordered_set<const Immutable*> seen;
  while (!waiting.empty()) {
    const Value next = std::move(waiting.back());
    waiting.pop_back();
    next.as<Immutable>().for_each_value([&](const Value& part) {
      if (is_mortal(part)) return visit(part.ref());
      if (part.kind() < Kind::kTuple || part.kind() > Kind::kAlias) return;
      if (seen.insert(&part.as<Immutable>()).second) waiting.push_back(part);
    });
  }
}

void for_each_strong_link(const Heap& heap, Ref holder, FunctionRef<void(Ref)> visit) {
  const auto follow = [&](const Value& value) { for_each_object_in(value, visit); };
  const Object& object = heap.at(holder);
  const Instance* instance = as_instance(object);
  if (instance && instance->attributes.find(kWeakAttribute)) {
    follow(instance->type);
    follow(instance->payload);
    for (const auto& [name, value] : instance->attributes.entries()) {
      if (name != kWeakAttribute) follow(value);
    }
  } else if (holder == State::module_table().ref()) {
    for (const auto& [name, value] : static_cast<const Module&>(object).globals.entries()) {
      if (name != kWatchedKey && name != kLatestClassKey) follow(value);
    }
  } else {
    object.for_each_value(follow);
  }
}

/// A breadth-first search along strong references, which goes only as far as its questions need.
class Census {
 public:
  explicit Census(const State& state) : heap_(state.heap), is_held_(state.heap.extent()) {
    const Frame* frame = state.frame.get();
    // The model that asks holds the object itself.
    while (frame && frame->routine->is_model()) frame = frame->caller.get();
    for (; frame; frame = frame->caller.get()) add_roots(*frame, state.has_symbols);
    for (const Value& anchor : state.anchors) add_root(anchor);
    for (const NamedObject& named : heap_.named_objects()) add_root(named.object);
    add_root(State::module_table());
  }

  void add_root(const Value& root) {
    for_each_object_in(root, [this](Ref object) { hold(object); });
  }

  bool is_held(Ref object) {
    for (; !is_held_[object] && visited_ < held_.size(); ++visited_) {
      const Instance* instance = as_instance(heap_.at(held_[visited_]));
      // Its traceback holds the variables of frames that have ended.
      may_miss_holders_ = may_miss_holders_ || (instance && instance->raised);
      for_each_strong_link(heap_, held_[visited_], [this](Ref next) { hold(next); });
    }
    return is_held_[object];
  }

  /// These two speak of the objects that are not held, once one has been found.
  [[nodiscard]] bool may_miss_holders() const { return may_miss_holders_; }
  /// Whether it hangs on a cycle, so that it lives until the collector runs.
  bool awaits_collector(Ref object) {
    if (holders_.empty()) free_by_counting();
    return holders_[object] > 0;
  }

 private:
  void hold(Ref object) {
    if (is_held_[object]) return;
    is_held_[object] = true;
    held_.push_back(object);
  }

  void add_roots(const Frame& frame, bool may_be_merged) {
    add_root(frame.module);
    add_root(frame.subject);
    std::vector<bool> is_kept = ir::live_registers(frame.code(), frame.at);
    for (const ir::Variable& variable : frame.code().variables) {
      is_kept[variable.slot] = true;
      // A merge of paths empties the variables that nothing reads again.
      may_miss_holders_ =
          may_miss_holders_ || (may_be_merged && !frame.registers[variable.slot].is_bound());
    }
    for (std::size_t slot = 0; slot < frame.registers.size(); ++slot) {
      if (is_kept[slot]) add_root(frame.registers[slot]);
    }
  }

  void free_by_counting() {
    holders_.resize(heap_.extent());
    std::vector<Ref> freed;
    for (Ref object = 0; object < heap_.extent(); ++object) {
      if (is_held_[object] || !heap_.holds(object)) continue;
      freed.push_back(object);
      const Object& content = heap_.at(object);
      if (typeid(content) == typeid(Class)) ++holders_[object];  // by its own `__mro__`
      for_each_strong_link(heap_, object, [this](Ref next) { ++holders_[next]; });
    }
    std::erase_if(freed, [this](Ref object) { return holders_[object] > 0; });
    while (!freed.empty()) {
      const Ref object = freed.back();
      freed.pop_back();
      for_each_strong_link(heap_, object, [&](Ref next) {
        if (--holders_[next] == 0 && !is_held_[next]) freed.push_back(next);
      });
    }
  }

  const Heap& heap_;
  std::vector<bool> is_held_;
  std::vector<Ref> held_;
  std::size_t visited_ = 0;
  std::vector<std::uint32_t> holders_;
  bool may_miss_holders_ = false;
};

Value lifetime_of(Census& census, const Value& object) {
  if (!is_mortal(object) || census.is_held(object.ref())) return make_str("alive");
  if (census.may_miss_holders()) return make_str("unknown");
  return make_str(census.awaits_collector(object.ref()) ? "garbage" : "dead");
}

Value intrinsic_lifetimes(Step& step, Arguments arguments) {
  const Machine& machine = machine_of(step);
  const std::vector<Value> objects = items_of(step, arguments[0]).enumerate(step);
  Census census(machine.state());
  std::vector<Value> fates;
  fates.reserve(objects.size());
  for (const Value& object : objects) {
    // A nested run does not see the frames around it.
    const bool is_unsure =
        machine.is_nested() && is_mortal(object) && !census.is_held(object.ref());
    fates.push_back(is_unsure ? make_str("unknown") : lifetime_of(census, object));
  }
  return make_tuple(std::move(fates));
}

const Value* watched_references(const Heap& heap) {
  return static_cast<const Module&>(heap.at(State::module_table().ref())).globals.find(kWatchedKey);
}

bool has_class_of_project(const State& state, const Value& object) {
  const Instance* instance = as_instance(state.heap.at(object.ref()));
  return instance && is_mortal(instance->type) &&
         static_cast<const Class&>(state.heap.at(instance->type.ref())).provenance ==
             Provenance::kProject;
}

bool finalizer_has_effect(Machine& machine, const Value& object) {
  // The path has ended, so it could not go on under a wider bound.
  const Override<decltype(State::steps)> afresh(machine.state().steps, 0);
  const Summary summary(machine,
                        [&] { return machine.hand_over("runtime.finalizers.finalize", {object}); });
  return !summary.is_pure() || summary.obstacle() != nullptr;
}

Value intrinsic_watched(Step& step, Arguments /*arguments*/) {
  const Value* watched = watched_references(step.heap());
  return watched ? *watched : make_tuple({});
}

Value intrinsic_watch(Step& step, Arguments arguments) {
  step.edit<Module>(State::module_table()).globals.set(kWatchedKey, arguments[0]);
  return Value::none();
}

constexpr std::array kLifetimeIntrinsics{
    Native{"lifetimes", intrinsic_lifetimes, 1, 1},
    Native{"watch", intrinsic_watch, 1, 1},
    Native{"watched", intrinsic_watched, 0, 0},
};

}  // namespace

void refuse_overdue_callbacks(Machine& machine, Ending& ending) {
  using enum Ending::Kind;
  const State& state = machine.state();
  const Value* watched = watched_references(state.heap);
  if (!watched || ending.is(kCut) || ending.is(kUnsupported) || ending.is(kInfeasible)) return;
  Census census(state);
  census.add_root(ending.value);
  std::string overdue;
  for_each_object_in(*watched, [&](Ref reference) {
    const Attributes& parts = as_instance(state.heap.at(reference))->attributes;
    const Value* referent = parts.find(kWeakAttribute);
    if (!overdue.empty() || !referent || !is_mortal(*referent)) return;
    const Value* finalized = parts.find(kFinalizedAttribute);
    const bool dies_at_exit =
        finalized && ending.is(kNormal) && has_class_of_project(state, *referent);
    if (!dies_at_exit && census.is_held(referent->ref())) return;
    if (!finalized) {
      overdue = "the death of an object that a weak reference watches";
    } else if (finalizer_has_effect(machine, *referent)) {
      overdue = fmt::format("the __del__ of a dropped {}", encode_utf8(*constant_text(*finalized)));
    }
  });
  if (overdue.empty()) return;
  ending = {.kind = kUnsupported, .where = ending.where, .message = overdue + " is not modelled"};
}

Natives lifetime_intrinsics() { return kLifetimeIntrinsics; }

}  // namespace everypath
