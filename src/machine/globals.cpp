#include "machine/globals.h"

#include <optional>

#include "machine/intrinsics.h"
#include "model/builtins.h"
#include "model/classes/attributes.h"
#include "model/errors/exceptions.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/lookup.h"
#include "model/unknown.h"
#include "support/ranges.h"

namespace everypath {
namespace {

[[noreturn]] void raise_undefined(Step& step, Name name) {
  const Value error =
      make_exception(step, exception_type(Error::kNameError),
                     {make_str(fmt::format("name '{}' is not defined", name.text()))});
  step.edit<Instance>(error).attributes.set("name", make_str(name.text()));
  step.raise(error);
}

/// The global of code that was given a dict for them, or unbound; or it hands over.
Value search_mapping(Step& step, const Module& module, Name name) {
  const Value key = make_str(name.text());
  const Value* builtins = module.globals.find("__builtins__");
  if (module.mapping.is(Kind::kDict)) {
    if (const Lookup lookup(step, module.mapping, key); !lookup.needs_python()) {
      Value found = lookup.value_or({});
      if (found.is_bound() || !builtins) return found;
    }
  }
  return step.hand_over("runtime.evaluation.load_global",
                        {module.mapping, key, builtins ? *builtins : Value::none()});
}

/// A name that is neither a global nor a built-in.
Value unlisted_global(Step& step, const Frame& frame, Name name) {
  if (name == "__name__") return make_str("builtins");
  if (contains(frame.code().module->inputs, name.text(), &ir::Input::name))
    step.unsupported("{} is an input of the top-level code", name.text());
  const Value* unlisted = step.read<Module>(frame.module).globals.find(kUnlistedNames);
  if (!unlisted) raise_undefined(step, name);
  return *unlisted;
}

Value search_global(Step& step, const Frame& frame, Name name, Routine::GlobalCache& cache) {
  const auto& own = step.read<Module>(frame.module);
  if (own.mapping.is_bound()) {
    if (Value found = search_mapping(step, own, name); found.is_bound()) return found;
  }
  const Attributes& globals = own.globals;
  const std::optional<std::size_t> slot =
      own.mapping.is_bound() ? std::nullopt : globals.position_of(name);
  if (slot) {
    cache.layout = globals.layout();
    cache.position = static_cast<std::uint32_t>(*slot);
    if (const Value& value = globals.entries()[*slot].value; value.is_bound()) return value;
  }
  if (slot && globals.find(kLazyImports))
    return step.hand_over("runtime.lazy_imports.load_global",
                          {frame.module, make_str(name.text())});
  if (const Value* unknown = globals.find(kUnknownNames)) return *unknown;
  const Value& builtins = machine_of(step).state().builtins;
  const Attributes* assigned = builtins.is_bound() && !frame.routine->is_model()
                                   ? &step.read<Module>(builtins).globals
                                   : nullptr;
  if (const Value* value =
          assigned && !name.text().starts_with("__") ? assigned->find(name) : nullptr)
    return *value;
  if ((name == "__spec__" || name == "__loader__") && !own.mapping.is_bound())
    return get_attribute(step, frame.module, name);
  // A name that has a place but is unbound can be bound again with no change of the layout.
  const bool keeps_built_in = !slot && !own.mapping.is_bound() &&
                              !globals.position_of(kUnknownNames) &&
                              !(assigned && assigned->position_of(name));
  const std::uint64_t layout = globals.layout();
  const std::uint64_t builtins_layout = assigned ? assigned->layout() : 0;

  if (!cache.builtin.is_bound()) {
    // A library only tells objects apart by their addresses, so any addresses will do for it.
    const bool is_library_id = name == "id" && !frame.routine->is_project();
    cache.builtin = is_library_id ? step.prelude_function("_native.id") : find_builtin(step, name);
  }
  if (!cache.builtin.is_bound()) return unlisted_global(step, frame, name);
  if (keeps_built_in) {
    cache.layout = layout;
    cache.builtins_layout = builtins_layout;
    cache.position = ir::kAbsent;
  }
  return cache.builtin;
}

}  // namespace

Value load_global(Step& step, const Frame& frame, std::uint32_t name, bool may_be_opaque) {
  Value value =
      search_global(step, frame, frame.routine->names[name], frame.routine->caches[name].global);
  if (value.is(Kind::kOpaque) && !may_be_opaque) step.unsupported("{}", value.as<Opaque>().reason);
  return value;
}

Value store_global(Step& step, const Frame& frame, Name name, const Value& value) {
  if (const Value mapping = step.read<Module>(frame.module).mapping; mapping.is_bound())
    return dict_type().set_item(step, payload_of(step, mapping), make_str(name.text()), value);
  step.edit<Module>(frame.module).globals.set(name, value);
  return {};
}

Value delete_global(Step& step, const Frame& frame, Name name) {
  if (const Value mapping = step.read<Module>(frame.module).mapping; mapping.is_bound())
    return step.hand_over("runtime.evaluation.delete_global", {mapping, make_str(name.text())});
  if (!step.read<Module>(frame.module).globals.find(name)) raise_undefined(step, name);
  return store_global(step, frame, name, {});
}

}  // namespace everypath
