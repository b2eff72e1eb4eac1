#include "analysis/triage/exports.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/effects/side_effects.h"
#include "machine/importing/modules.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

bool has_private_part(std::string_view dotted) {
  return !dotted.ends_with("__") &&
         (dotted.starts_with('_') || dotted.find("._") != std::string_view::npos);
}

/// What the module's `__all__` names, if it has one.
std::optional<std::vector<Value>> listed_exports(Machine& machine, const Module& module) {
  const Value* all = module.globals.find("__all__");
  if (!all || !(all->is(Kind::kList) || all->is(Kind::kTuple)) || !is_intact(machine, *all))
    return std::nullopt;
  std::vector<Value> exports;
  for (const Value& name : items_of(machine, *all).enumerate(machine)) {
    if (const Value* member =
            name.is(Kind::kStr) ? module.globals.find(machine.intern(text_in(name))) : nullptr)
      exports.push_back(*member);
  }
  return exports;
}

bool is_defined_in(Machine& machine, const Value& member, const Value& module) {
  if (!is_intact(machine, member)) return false;
  const Value function = member.is(Kind::kClass) ? machine.read<Class>(member).body : member;
  return function.is(Kind::kFunction) && same(machine.read<Function>(function).module, module);
}

bool is_offered(Machine& machine, const Value& definition, const Value& home) {
  const std::string_view home_name = machine.read<Module>(home).name;
  const auto is_it = [&](const Value& member) { return same(member, definition); };
  bool is_in_sight = false;
  bool is_passed_over = false;  // by a package that lists its neighbours
  for (const Value& each : project_modules(machine)) {
    if (!is_intact(machine, each)) continue;
    const Module& module = machine.read<Module>(each);
    const bool is_around = home_name.starts_with(std::string(module.name) + '.');
    const bool is_public =
        !has_private_part(module.name) || home_name.find('.') == std::string_view::npos;
    if (const auto listed = is_public ? listed_exports(machine, module) : std::nullopt) {
      if (std::ranges::any_of(*listed, is_it)) return true;
      is_passed_over |= is_around && std::ranges::any_of(*listed, [&](const Value& member) {
                          return is_defined_in(machine, member, home);
                        });
    } else if (is_public && (is_around || same(each, home))) {
      is_in_sight |= std::ranges::any_of(module.globals.entries(), [&](const auto& entry) {
        const auto& [name, member] = entry;
        return is_it(member) && !name.text().starts_with('_');
      });
    }
  }
  return is_in_sight && !is_passed_over;
}

}  // namespace

bool is_exported(Machine& machine, const Subject& subject, const Trial& trial) {
  if (subject.is_top_level() || !is_intact(machine, subject.module)) return true;
  if (subject.is_private()) return false;
  const Name outermost = machine.intern(subject.name.substr(0, subject.name.find('.')));
  const Value* definition = machine.read<Module>(subject.module).globals.find(outermost);
  if (!definition || is_offered(machine, *definition, subject.module)) return true;
  const Value heir =
      subject.receiver == Receiver::kObject ? trial.inputs[0].type->instance_of : Value();
  return heir.is_bound() && is_offered(machine, heir, subject.module);
}

}  // namespace everypath
