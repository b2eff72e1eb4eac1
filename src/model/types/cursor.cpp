#include "model/cursor.h"

#include <array>

#include "model/errors/exceptions.h"
#include "model/type.h"

namespace everypath {
namespace {

Value cursor_next(Step& step, Arguments arguments) {
  Value item = cursor_type().next(step, arguments[0]);
  if (item.is_bound()) return item;
  step.raise(make_exception(step, exception_type(Error::kStopIteration), {}));
}

class CursorType final : public Type {
 public:
  constexpr CursorType() : Type("iterator") {}

  [[nodiscard]] Natives methods() const override {
    static constexpr std::array kMethods{Native{"__next__", cursor_next, 1, 1, cursor_type}};
    return kMethods;
  }

  Value contains(Step& step, const Value& self, const Value& item) const override {
    return step.hand_over("runtime.sequences.contains", {self, item});
  }

  Value iterate(Step& /*step*/, const Value& self) const override { return self; }

  Value next(Step& step, const Value& self) const override {
    return step.read<Cursor>(self).advance(step, self);
  }
};

}  // namespace

const Type& cursor_type() {
  static constexpr CursorType kType;
  return kType;
}

}  // namespace everypath
