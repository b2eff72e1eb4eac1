#include "model/reachability.h"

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
      if (seen_.insert(&value.as<Immutable>()).second) waiting.push_back(value);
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

}  // namespace everypath
