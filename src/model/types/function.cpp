
#include "model/classes/attributes.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "model/type.h"

namespace everypath {
namespace {

class CallableType : public Type {
 public:
  using Type::Type;

  Value construct(Step& step, Arguments /*arguments*/) const override {
    step.unsupported("calling the type {} is not modelled", name());
  }

  /// Some functions here, such as `enumerate`, are generic classes in CPython.
  Value get_item(Step& step, const Value& self, const Value& key) const override {
    if (self.is(Kind::kFunction) ? stands_for_built_in(step, self) : self.is(Kind::kNative)) {
      step.unsupported("a subscript on a built-in function is not modelled");
    }
    return Type::get_item(step, self, key);
  }

 protected:
  ~CallableType() = default;
};

class FunctionType final : public CallableType {
 public:
  constexpr FunctionType() : CallableType("function") {}

  Value field(Step& step, const Value& self, Name name) const override {
    const auto& function = step.read<Function>(self);
    if (const Value* own = function.attributes.find(name)) return *own;
    if (name == "__name__") return make_str(function.name);
    if (name == "__qualname__") return make_str(function.qualified_name);
    if (name == "__doc__" && !step.read<Module>(function.module).is_model()) {
      const auto docstring = step.outline(*function.routine).docstring;
      return docstring ? make_str(*docstring) : Value::none();
    }
    if (name == "__module__") return make_str(step.read<Module>(function.module).name);
    return {};
  }
};

}  // namespace

const Type& function_type() {
  static constexpr FunctionType kType;
  return kType;
}

}  // namespace everypath
