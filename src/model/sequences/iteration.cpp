// What `for` loops and unpacking assignments do.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "model/classes/hierarchy.h"
#include "model/operations.h"
#include "model/sequences/cursors.h"
#include "model/sequences/sequence.h"
#include "model/sequences/views.h"
#include "model/type.h"

namespace everypath {
namespace {

/// Where the size is symbolic, telling too few from too many would cost a fork for a message.
[[noreturn]] void refuse_to_unpack(Step& step, const Int& size, std::size_t count) {
  if (step.entails(size > count)) {
    step.raise(Error::kValueError, "too many values to unpack (expected {})", count);
  }
  if (const std::optional<std::int64_t> given = step.settle(size).small()) {
    step.raise(Error::kValueError, "not enough values to unpack (expected {}, got {})", count,
               *given);
  }
  step.raise(Error::kValueError, "wrong number of values to unpack (expected {})", count);
}

}  // namespace

Value loop_source(Step& step, const Value& iterable) {
  return is_sequence(iterable) ? iterable : behaviour_of(iterable).iterate(step, iterable);
}

Value loop_item(Step& step, const Value& source, const Int& taken) {
  if (!is_sequence(source)) return behaviour_of(source).next(step, source);
  return step.decide(reaches(step, source, taken)) ? iterated_item(step, source, taken) : Value();
}

Value unpack(Step& step, const Value& iterable, std::size_t count) {
  const bool is_named_tuple = iterable.is(Kind::kInstance) &&
                              payload_of(step, iterable).is(Kind::kTuple) &&
                              !find_override(step, class_of(step, iterable), "__iter__").is_bound();
  const std::optional<IndexedView> view =
      indexed_view(step, is_named_tuple ? payload_of(step, iterable) : iterable);
  if (!view) {
    if (iterable.is_none() || iterable.is_integral() || iterable.is(Kind::kFloat)) {
      step.raise(Error::kTypeError, "cannot unpack non-iterable {} object",
                 type_name(step, iterable));
    }
    return step.hand_over("runtime.sequences.unpack", {iterable, Int(count)});
  }
  if (!step.decide(view->items.size() == count)) refuse_to_unpack(step, view->items.size(), count);
  if (!view->is_text && view->items.is_listed()) return make_sequence(Kind::kTuple, view->items);
  std::vector<Value> items;
  items.reserve(count);
  for (std::size_t at = 0; at < count; ++at) items.push_back(view->at(step, at));
  return make_tuple(std::move(items));
}

}  // namespace everypath
