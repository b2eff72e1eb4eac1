#include <array>
#include <optional>

#include "model/cursor.h"
#include "model/operations.h"
#include "model/sequences/cursors.h"
#include "model/sequences/indexing.h"
#include "model/sequences/sequence.h"
#include "model/sequences/sequence_operations.h"
#include "model/sequences/views.h"
#include "model/type.h"

namespace everypath {
namespace {

Value make_range(const Int& start, const Int& stop, const Int& stride) {
  return {Kind::kRange, *make_rc<Range>(start, stop, stride)};
}

Int range_size(Step& step, const Range& range) {
  return count_between(step, range.start, range.stop, range.stride);
}

/// The one int that `value` may equal, and whether it does.
struct IntegerTwin {
  Bool exists;
  Int number;
};

/// Nothing for an instance, which may define equality as it likes.
std::optional<IntegerTwin> integer_twin(Step& step, const Value& value) {
  if (value.is_integral()) return IntegerTwin{true, value.as_int()};
  if (value.is(Kind::kInstance)) return std::nullopt;
  if (!value.is(Kind::kFloat)) return IntegerTwin{false, 0};
  const Int whole = round_to_int(value.as_float(), Rounding::kTruncate);
  const std::optional<Bool> is_whole = equal(step, value, whole);
  return is_whole ? std::optional(IntegerTwin{*is_whole, whole}) : std::nullopt;
}

Bool range_has(const Range& range, const IntegerTwin& twin) {
  const Int& number = twin.number;
  return twin.exists &&
         select(range.stride > 0, range.start <= number && number < range.stop,
                range.stop < number && number <= range.start) &&
         floor_mod(number - range.start, range.stride) == 0;
}

/// Comparing it with each item is easier on the solver than rounding it.
bool is_symbolic_float(const Value& value) { return value.is(Kind::kFloat) && !value.as_double(); }

Value range_count(Step& step, Arguments arguments) {
  if (is_symbolic_float(arguments[1])) {
    if (auto total = sequence_count(step, items_of(step, arguments[0]), arguments[1]))
      return *total;
  }
  const std::optional<IntegerTwin> twin = integer_twin(step, arguments[1]);
  if (!twin) return step.hand_over("runtime.sequences.count", {arguments[0], arguments[1]});
  return to_int(range_has(arguments[0].as<Range>(), *twin));
}

Value range_index(Step& step, Arguments arguments) {
  const auto& range = arguments[0].as<Range>();
  const std::optional<IntegerTwin> twin = integer_twin(step, arguments[1]);
  if (!twin) {
    return step.hand_over("runtime.sequences.index",
                          {arguments[0], arguments[1], Int(0), range_size(step, range)});
  }
  if (!step.decide(range_has(range, *twin))) step.raise(Error::kValueError, "x is not in range");
  return floor_div(twin->number - range.start, range.stride);
}

Value range_reversed(Step& step, Arguments arguments) {
  return make_reversed_cursor(step, arguments[0]);
}

class RangeType final : public Type {
 public:
  constexpr RangeType() : Type("range") {}

  [[nodiscard]] Natives methods() const override {
    static constexpr std::array kMethods{
        Native{"count", range_count, 2, 2, range_type},
        Native{"index", range_index, 2, 2, range_type},
        Native{"__reversed__", range_reversed, 1, 1, range_type},
    };
    return kMethods;
  }

  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.empty())
      step.raise(Error::kTypeError, "range expected at least 1 argument, got 0");
    if (arguments.size() > 3) {
      step.raise(Error::kTypeError, "range expected at most 3 arguments, got {}", arguments.size());
    }
    const auto number = [&](std::size_t at) { return step.settle(as_index(step, arguments[at])); };
    const Int first = number(0);
    if (arguments.size() == 1) return make_range(0, first, 1);
    const Int stop = number(1);
    const Int stride = arguments.size() == 3 ? number(2) : Int(1);
    if (step.decide(stride == 0)) step.raise(Error::kValueError, "range() arg 3 must not be zero");
    return make_range(first, stop, stride);
  }

  Value truth(Step& /*step*/, const Value& self) const override {
    const auto& range = self.as<Range>();
    return select(range.stride > 0, range.start<range.stop, range.start> range.stop);
  }

  Value length(Step& step, const Value& self) const override {
    return as_count(step, range_size(step, self.as<Range>()));
  }

  Value contains(Step& step, const Value& self, const Value& item) const override {
    if (is_symbolic_float(item)) {
      if (const auto found = sequence_contains(step, items_of(step, self), item)) return *found;
    }
    if (const auto twin = integer_twin(step, item)) return range_has(self.as<Range>(), *twin);
    return step.hand_over("runtime.sequences.contains", {self, item});
  }

  Value get_item(Step& step, const Value& self, const Value& key) const override {
    const auto& range = self.as<Range>();
    const auto nth = [&](const Int& index) { return range.start + index * range.stride; };
    const Int size = range_size(step, range);
    if (key.is(Kind::kSlice)) {
      const SliceIndices part = slice_indices(step, key.as<Slice>(), size);
      return make_range(nth(part.start), nth(part.stop), range.stride * part.stride);
    }
    return nth(resolve_index(step, as_subscript(step, self, key), size,
                             "range object index out of range"));
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    if (!other.is(Kind::kRange)) return false;
    const auto& left = self.as<Range>();
    const auto& right = other.as<Range>();
    const Int size = range_size(step, left);
    return size == range_size(step, right) && implies(size > 0, left.start == right.start) &&
           implies(size > 1, left.stride == right.stride);
  }

  Value iterate(Step& step, const Value& self) const override {
    return make_sequence_cursor(step, self);
  }

  Value field(Step& /*step*/, const Value& self, Name name) const override {
    const auto& range = self.as<Range>();
    if (name == "start") return range.start;
    if (name == "stop") return range.stop;
    return name == "step" ? Value(range.stride) : Value();
  }
};

}  // namespace

const Type& range_type() {
  static constexpr RangeType kType;
  return kType;
}

}  // namespace everypath
