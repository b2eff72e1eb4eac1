#include <array>
#include <optional>

#include "model/sequences/container_type.h"
#include "model/sequences/cursors.h"
#include "model/sequences/sequence.h"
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
    if (!items) return Value::declined();
    if (!arguments[0].is(Kind::kList)) return make_sequence(Kind::kTuple, *items);
    // Tuples that shared the list's node would pass for one object.
    return {Kind::kTuple, *make_rc<SequenceNode>(items->node().form, items->node().size)};
  }
};

}  // namespace

const Type& tuple_type() {
  static constexpr TupleType kType;
  return kType;
}

}  // namespace everypath
