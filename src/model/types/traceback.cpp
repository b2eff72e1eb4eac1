#include "model/objects.h"
#include "model/type.h"

namespace everypath {
namespace {

class TracebackType final : public Type {
 public:
  constexpr TracebackType() : Type("traceback") {}

  Value field(Step& step, const Value& self, Name name) const override {
    const Value* stored = step.read<Instance>(self).attributes.find(name);
    return stored ? *stored : Value();
  }
};

}  // namespace

const Type& traceback_type() {
  static constexpr TracebackType kType;
  return kType;
}

}  // namespace everypath
