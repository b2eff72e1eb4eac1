#include "machine/calls/recursion_limit.h"

#include <array>
#include <cstdint>

#include "machine/intrinsics.h"
#include "model/objects.h"

namespace everypath {
namespace {

constexpr Name kLimitKey = "state:recursion limit";
constexpr std::int64_t kDefaultLimit = 1000;
/// Shallow calls need not look the limit up.
constexpr std::int64_t kLowestLimit = 16;
/// The prelude's frames do not count, but there must be an end to them too.
constexpr std::int64_t kPreludeFramesPerCall = 20;

std::int64_t recursion_limit(Step& step) {
  const Value* limit = step.read<Module>(State::module_table()).globals.find(kLimitKey);
  return limit ? limit->as_int().immediate() : kDefaultLimit;
}

Value get_recursion_limit(Step& step, Arguments /*arguments*/) {
  return Int(recursion_limit(step));
}

Value set_recursion_limit(Step& step, Arguments arguments) {
  const Int limit = step.enumerate(arguments[0].as_int());
  if (limit.immediate() < machine_of(step).frame().depth + kLowestLimit) {
    step.unsupported("a recursion limit so near the depth of the stack is not modelled");
  }
  step.edit<Module>(State::module_table()).globals.set(kLimitKey, limit);
  return Value::none();
}

constexpr std::array kRecursionIntrinsics{
    Native{"recursion_limit", get_recursion_limit, 0, 0},
    Native{"set_recursion_limit", set_recursion_limit, 1, 1},
};

}  // namespace

[[gnu::noinline]] bool exceeds_recursion_limit(Step& step, const Frame& frame) {
  if (frame.full_depth <= kLowestLimit) return false;
  const std::int64_t limit = recursion_limit(step);
  return frame.depth > limit || frame.full_depth > kPreludeFramesPerCall * limit;
}

Natives recursion_intrinsics() { return kRecursionIntrinsics; }

}  // namespace everypath
