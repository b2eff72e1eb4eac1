#include "model/memory/library_state.h"

#include <utility>

#include "model/objects.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

/// The table of imported modules, which is the first object of every heap.
Value state_holder() { return {Kind::kModule, Ref{0}}; }

/// A key that no file has.
Name state_key(Step& step, std::string_view name) {
  return step.intern(fmt::format("state:{}", name));
}

}  // namespace

Value recall(Step& step, std::string_view name) {
  const Value* value = step.read<Module>(state_holder()).globals.find(state_key(step, name));
  return value ? *value : Value::none();
}

std::vector<Value> recall_all(Step& step, std::string_view name) {
  const Value tuple = recall(step, name);
  return tuple.is_none() ? std::vector<Value>() : items_of(step, tuple).enumerate(step);
}

void remember(Step& step, std::string_view name, Value value) {
  step.edit<Module>(state_holder()).globals.set(state_key(step, name), std::move(value));
}

}  // namespace everypath
