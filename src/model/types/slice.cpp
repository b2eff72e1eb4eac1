#include <array>
#include <optional>

#include "model/operations.h"
#include "model/sequences/indexing.h"
#include "model/sequences/sequence.h"
#include "model/type.h"

namespace everypath {
namespace {

Value slice_as_tuple(const Value& self) {
  const auto& bounds = self.as<Slice>();
  return make_tuple({bounds.start, bounds.stop, bounds.stride});
}

Value slice_indices_method(Step& step, Arguments arguments) {
  const Int size = as_index(step, arguments[1]);
  if (step.decide(size < 0)) step.raise(Error::kValueError, "length should not be negative");
  const auto [start, stop, stride] = slice_indices(step, arguments[0].as<Slice>(), size);
  return make_tuple({start, stop, stride});
}

class SliceType final : public Type {
 public:
  constexpr SliceType() : Type("slice") {}

  [[nodiscard]] Natives methods() const override {
    static constexpr std::array kMethods{
        Native{"indices", slice_indices_method, 2, 2, slice_type},
    };
    return kMethods;
  }

  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.empty())
      step.raise(Error::kTypeError, "slice expected at least 1 argument, got 0");
    if (arguments.size() > 3) {
      step.raise(Error::kTypeError, "slice expected at most 3 arguments, got {}", arguments.size());
    }
    if (arguments.size() == 1) return make_slice(Value::none(), arguments[0], Value::none());
    return make_slice(arguments[0], arguments[1],
                      arguments.size() == 3 ? arguments[2] : Value::none());
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    if (!other.is(Kind::kSlice)) return false;
    return equal(step, slice_as_tuple(self), slice_as_tuple(other));
  }

  Value compare(Step& step, CompareOp op, const Value& self, const Value& other) const override {
    if (!other.is(Kind::kSlice)) return Value::not_implemented();
    return tuple_type().compare(step, op, slice_as_tuple(self), slice_as_tuple(other));
  }

  Value field(Step& /*step*/, const Value& self, Name name) const override {
    const auto& bounds = self.as<Slice>();
    if (name == "start") return bounds.start;
    if (name == "stop") return bounds.stop;
    return name == "step" ? bounds.stride : Value();
  }
};

}  // namespace

const Type& slice_type() {
  static constexpr SliceType kType;
  return kType;
}

}  // namespace everypath
