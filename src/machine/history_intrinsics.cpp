// What `runtime.history` asks about a step that it has taken.

#include <array>

#include "machine/intrinsics.h"
#include "model/memory/capsule.h"
#include "model/memory/reachability.h"
#include "model/objects.h"
#include "model/symbolic/conformance.h"
#include "support/ranges.h"

namespace everypath {
namespace {

Value take_checkpoint(Step& step, Arguments /*arguments*/) { return make_capsule(step.heap()); }

Value has_changed_since(Step& step, Arguments arguments) {
  const auto& before = content_of<Heap>(arguments[0]);
  if (arguments.size() > 1) {
    const auto changed = step.heap().changed_since(before);
    return Bool(contains(changed, arguments[1].ref()));
  }
  return Bool(!step.heap().changed_since(before).empty() ||
              has_edited_unread_object(before, step.heap()));
}

Value is_plain_record(Step& step, Arguments arguments) {
  for (const SymbolicTypeRef& option : content_of<SymbolicTypeRef>(arguments[1])->options()) {
    const bool is_plain =
        option->form == SymbolicType::Form::kRecord && !option->validator.is_bound();
    if (is_plain && conforms(step, arguments[0], *option)) return Bool(true);
  }
  return Bool(false);
}

Value was_raised_on_purpose(Step& step, Arguments arguments) {
  const std::optional<RaiseSite>& raised = step.read<Instance>(arguments[0]).raised;
  return Bool(raised && raised->deliberate);
}

Value count_choices(Step& step, Arguments /*arguments*/) {
  return Int(static_cast<std::int64_t>(machine_of(step).state().choices_made));
}

constexpr std::array kHistoryIntrinsics{
    Native{"count_choices", count_choices, 0, 0},
    Native{"checkpoint", take_checkpoint, 0, 0},
    Native{"has_changed_since", has_changed_since, 1, 2},
    Native{"is_plain_record", is_plain_record, 2, 2},
    Native{"was_raised_on_purpose", was_raised_on_purpose, 1, 1},
};

}  // namespace

Natives history_intrinsics() { return kHistoryIntrinsics; }

}  // namespace everypath
