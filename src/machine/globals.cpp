#include "machine/globals.h"

#include <optional>

#include "machine/intrinsics.h"
#include "model/builtins.h"
#include "model/objects.h"
#include "model/unknown.h"

namespace everypath {
namespace {

[[noreturn]] void raise_undefined(Step& step, Name name) {
  step.raise(Error::kNameError, "name '{}' is not defined", name.text());
}

Value search_global(Step& step, const Frame& frame, Name name, Routine::Shortcut& shortcut) {
  const Attributes& globals = step.read<Module>(frame.module).globals;
  const std::optional<std::size_t> slot = globals.position_of(name);
  if (slot) {
    shortcut.global_slot = static_cast<std::uint32_t>(*slot);
    if (const Value& value = globals.entries()[*slot].value; value.is_bound()) return value;
  }
  if (const Value* unknown = globals.find(kUnknownNames)) return *unknown;
  if (const Value& module = machine_of(step).state().builtins;
      module.is_bound() && !frame.routine->is_model() && !name.text().starts_with("__")) {
    if (const Value* assigned = step.read<Module>(module).globals.find(name)) return *assigned;
  }
  if (shortcut.builtin.is_bound()) return shortcut.builtin;

  Value builtin = find_builtin(step, name);
  if (!builtin.is_bound()) {
    const Value* unlisted = step.read<Module>(frame.module).globals.find(kUnlistedNames);
    if (!unlisted) raise_undefined(step, name);
    return *unlisted;
  }
  shortcut.builtin = builtin;
  return builtin;
}

const Value* follow_shortcut(Step& step, const Frame& frame, Name name,
                             const Routine::Shortcut& shortcut) {
  const std::vector<Attributes::Entry>& entries = step.read<Module>(frame.module).globals.entries();
  if (shortcut.global_slot >= entries.size()) return nullptr;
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
  step.edit<Module>(frame.module).globals.set(name, value);
  return {};
}

Value delete_global(Step& step, const Frame& frame, Name name) {
  if (!step.read<Module>(frame.module).globals.find(name)) raise_undefined(step, name);
  return store_global(step, frame, name, {});
}

}  // namespace everypath
