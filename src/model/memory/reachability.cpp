#include "model/memory/reachability.h"

#include <algorithm>

#include "model/abstraction/renewal.h"
#include "model/step.h"

namespace everypath {

void Reachability::add(const Value& root, FunctionRef<bool(const Value&)> enters) {
  std::vector<Value> waiting;
  const auto meet = [&](const Value& value) {
    if (value.is_on_heap()) {
      if ((value.ref() & Step::kPreludeBit) || reached_[value.ref()]) return;
      reached_[value.ref()] = true;
      waiting.push_back(value);
    } else if (value.kind() >= Kind::kTuple && value.kind() <= Kind::kAlias) {
      const auto& target = value.as<Immutable>();
      if (!target.is_shared() || seen_.insert(&target).second) waiting.push_back(value);
    }
  };
  meet(root);
  while (!waiting.empty()) {
    const Value next = std::move(waiting.back());
    waiting.pop_back();
    if (!next.is_on_heap()) {
      next.as<Immutable>().for_each_value(meet);
    } else if (enters(next)) {
      heap_.at(next.ref()).for_each_value(meet);
    }
  }
}

void Reachability::add(const Value& root) {
  add(root, [](const Value& /*object*/) { return true; });
}

void Reachability::add_old_objects() {
  std::fill_n(reached_.begin(), heap_.old_extent(), true);
  for (const Ref ref : heap_.changed_old_objects())
    heap_.at(ref).for_each_value([this](const Value& held) { add(held); });
}

bool is_edited_within(const Heap& heap, const NamedObject& named, const Heap& ignored) {
  bool is_edited = false;
  Reachability(heap).add(named.object, [&](const Value& object) {
    if (ignored.holds(object.ref())) return false;
    is_edited = is_edited || heap.at(object.ref()).is_edited;
    return true;
  });
  return is_edited;
}

bool has_edited_unread_object(const Heap& before, const Heap& now) {
  const auto is_renewal = [](const NamedObject& named) { return renewal_in(named) != nullptr; };
  return std::ranges::count_if(now.named_objects(), is_renewal) >
             std::ranges::count_if(before.named_objects(), is_renewal) ||
         std::ranges::any_of(now.named_objects(), [&](const NamedObject& named) {
           return !is_renewal(named) && !before.holds(named.object.ref()) &&
                  is_edited_within(now, named, before);
         });
}

}  // namespace everypath
