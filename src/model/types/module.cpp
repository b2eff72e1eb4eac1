#include "model/builtins.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/type.h"

namespace everypath {
namespace {

class ModuleType final : public Type {
 public:
  constexpr ModuleType() : Type("module") {}

  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.empty() || arguments.size() > 2 || !arguments[0].is(Kind::kStr))
      step.raise(Error::kTypeError, "module() takes a str and an optional docstring");
    auto module = make_rc<Module>();
    module->name = name_in(step, arguments[0], "name").text();
    module->provenance = Provenance::kLibrary;
    module->globals.set("__name__", arguments[0]);
    module->globals.set("__doc__", arguments.size() > 1 ? arguments[1] : Value::none());
    for (const Name unset : {Name("__package__"), Name("__loader__"), Name("__spec__")})
      module->globals.set(unset, Value::none());
    return step.allocate(Kind::kModule, module);
  }

  Value field(Step& step, const Value& self, Name name) const override {
    const auto& module = step.read<Module>(self);
    if (const Value* global = module.globals.find(name)) return *global;
    if (module.is_model() && module.name == "builtins" &&
        (!is_dunder(name) || name == "__import__" || name == "__build_class__" ||
         name == "__debug__"))
      return find_builtin(step, name);
    return name == "__name__" ? make_str(module.name) : Value();
  }
};

}  // namespace

const Type& module_type() {
  static constexpr ModuleType kType;
  return kType;
}

}  // namespace everypath
