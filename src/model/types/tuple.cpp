#include <array>
#include <optional>

#include "model/sequence.h"
#include "model/sequences/container_type.h"
#include "model/sequences/cursors.h"
#include "model/sequences/views.h"
#include "model/type.h"

namespace everypath {
namespace {

class TupleType final : public ContainerType {
 public:
  constexpr TupleType() : ContainerType("tuple", Kind::kTuple) {}

  [[nodiscard]] Natives methods() const override {
    static constexpr std::array kMethods{
        Native{"count", count, 2, 2, tuple_type},
        Native{"index", index, 2, 4, tuple_type},
    };
    return kMethods;
  }

  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.empty()) return make_tuple({});
    if (arguments.size() > 1) {
      step.raise(Error::kTypeError, "tuple expected at most 1 argument, got {}", arguments.size());
    }
    std::optional<Sequence> items = iterated_items(step, arguments[0]);
    if (!items) items = drain_reversed(step, arguments[0]);
    return items ? make_sequence(Kind::kTuple, *items) : Value::declined();
  }
};

}  // namespace

const Type& tuple_type() {
  static constexpr TupleType kType;
  return kType;
}

}  // namespace everypath
