#include "model/objects.h"
#include "model/type.h"

namespace everypath {
namespace {

class GeneratorType final : public Type {
 public:
  constexpr GeneratorType() : Type("generator") {}

  Value iterate(Step& /*step*/, const Value& self) const override { return self; }

  Value next(Step& step, const Value& self) const override {
    return step.resume(self, Value::none(), false, {});
  }

  Value field(Step& step, const Value& self, Name name) const override {
    const Generator::Phase phase = step.read<Generator>(self).phase;
    if (name == "gi_running") return Bool(phase == Generator::Phase::kRunning);
    if (name == "gi_suspended") return Bool(phase == Generator::Phase::kSuspended);
    return {};
  }
};

}  // namespace

const Type& generator_type() {
  static constexpr GeneratorType kType;
  return kType;
}

}  // namespace everypath
