#include "model/objects.h"
#include "model/sequence.h"
#include "model/type.h"

namespace everypath {
namespace {

class ModuleType final : public Type {
 public:
  constexpr ModuleType() : Type("module") {}

  Value construct(Step& step, Arguments /*arguments*/) const override {
    step.unsupported("making a module is not modelled");
  }

  Value field(Step& step, const Value& self, Name name) const override {
    const auto& module = step.read<Module>(self);
    if (const Value* global = module.globals.find(name)) return *global;
    return name == "__name__" ? make_str(module.name) : Value();
  }
};

}  // namespace

const Type& module_type() {
  static constexpr ModuleType kType;
  return kType;
}

}  // namespace everypath
