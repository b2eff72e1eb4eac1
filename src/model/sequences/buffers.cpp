#include "model/sequences/buffers.h"

#include <array>
#include <vector>

#include "model/errors/exceptions.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

/// The part of `store` that a memoryview shows. Its span is a start, a size and whether it is
/// contiguous.
Sequence viewed_part(Step& step, const Sequence& store, const Value& span) {
  if (span.is_none()) {
    step.raise(Error::kValueError, "operation forbidden on released memoryview object");
  }
  const std::vector<Value> parts = items_of(step, span).enumerate(step);
  if (!step.decide(parts[2].as_bool())) {
    step.raise(make_exception(step, *find_exception_type("BufferError"),
                              {make_str("memoryview: underlying buffer is not C-contiguous")}));
  }
  if (step.decide(parts[1].as_int() == 0)) return {};
  return slice(store, parts[0].as_int(), 1, parts[1].as_int());
}

Value intrinsic_bytes_in(Step& step, Arguments arguments) {
  const Value content = bytes_in(step, arguments[0]);
  return content.is_bound() ? content : Value::none();
}

Value intrinsic_bytes_of_ints(Step& step, Arguments arguments) {
  return make_sequence(Kind::kBytes, items_of(step, arguments[0]));
}

constexpr std::array kBufferIntrinsics{
    Native{"bytes_in", intrinsic_bytes_in, 1, 1},
    Native{"bytes_of_ints", intrinsic_bytes_of_ints, 1, 1},
};

}  // namespace

Value bytes_in(Step& step, const Value& value) {
  if (Value plain = payload_of(step, value); plain.is(Kind::kBytes)) return plain;
  if (!value.is(Kind::kInstance)) return {};
  const Attributes& attributes = step.read<Instance>(value).attributes;
  const Value* store = attributes.find("__everypath_store__");
  if (!store) return {};
  const Value* span = attributes.find("__everypath_span__");
  const Sequence whole = items_of(step, *store);
  return make_sequence(Kind::kBytes, span ? viewed_part(step, whole, *span) : whole);
}

Natives buffer_intrinsics() { return kBufferIntrinsics; }

}  // namespace everypath
