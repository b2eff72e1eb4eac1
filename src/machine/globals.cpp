#include "machine/globals.h"

#include <algorithm>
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

Value search_global(Step& step, const Frame& frame, Name name, Routine::Shortcut& shortcut) {
  const auto& own = step.read<Module>(frame.module);
  if (own.mapping.is_bound()) {
    if (Value found = search_mapping(step, own, name); found.is_bound()) return found;
  }
  const Attributes& globals = own.globals;
  const std::optional<std::size_t> slot =
      own.mapping.is_bound() ? std::nullopt : globals.position_of(name);
  if (slot) {
    shortcut.global_slot = static_cast<std::uint32_t>(*slot);
    if (const Value& value = globals.entries()[*slot].value; value.is_bound()) return value;
  }
  if (slot && globals.find(kLazyImports))
    return step.hand_over("runtime.lazy_imports.load_global",
                          {frame.module, make_str(name.text())});
  if (const Value* unknown = globals.find(kUnknownNames)) return *unknown;
  if (const Value& module = machine_of(step).state().builtins;
      module.is_bound() && !frame.routine->is_model() && !name.text().starts_with("__")) {
    if (const Value* assigned = step.read<Module>(module).globals.find(name)) return *assigned;
  }
  if ((name == "__spec__" || name == "__loader__") && !own.mapping.is_bound())
    return get_attribute(step, frame.module, name);
  if (shortcut.builtin.is_bound()) return shortcut.builtin;

  // A library only tells objects apart by their addresses, so any addresses will do for it.
  const bool is_library_id = name == "id" && !frame.routine->is_project();
  Value builtin = is_library_id ? step.prelude_function("_native.id") : find_builtin(step, name);
  if (!builtin.is_bound()) {
    if (name == "__name__") return make_str("builtins");
    if (std::ranges::count(frame.code().module->inputs, name.text(), &ir::Input::name) > 0)
      step.unsupported("{} is an input of the top-level code", name.text());
    const Value* unlisted = step.read<Module>(frame.module).globals.find(kUnlistedNames);
    if (!unlisted) raise_undefined(step, name);
    return *unlisted;
  }
  shortcut.builtin = builtin;
  return builtin;
}

const Value* follow_shortcut(Step& step, const Frame& frame, Name name,
                             const Routine::Shortcut& shortcut) {
  const auto& module = step.read<Module>(frame.module);
  const std::vector<Attributes::Entry>& entries = module.globals.entries();
  if (shortcut.global_slot >= entries.size() || module.mapping.is_bound()) return nullptr;
  const Attributes::Entry& entry = entries[shortcut.global_slot];
  return entry.name.hash() == name.hash() && entry.value.is_bound() ? &entry.value : nullptr;
}

}  // namespace

Value load_global(Step& step, const Frame& frame, std::uint32_t name, bool may_be_opaque) {
  const Name spelled = frame.routine->names[name];
  Routine::Shortcut& shortcut = frame.routine->shortcuts[name];
  const Value* known = follow_shortcut(step, frame, spelled, shortcut);
  Value value = known ? *known : search_global(step, frame, spelled, shortcut);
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
