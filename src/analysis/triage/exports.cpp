#include "analysis/triage/exports.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/effects/project_code.h"
#include "machine/importing/modules.h"
#include "machine/routine.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "support/ranges.h"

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

/// How plainly a package shows one of its definitions.
enum class Display : std::uint8_t {
  kNone,
  kInSight,
  kListed,  // in an `__all__`, or imported into a package around it just to be there
};

/// Whether one of the functions in `code` has a use for that name.
bool uses_inside(const ir::Code& code, std::string_view name) {
  return std::ranges::any_of(code.children, [&](const auto& child) {
    return contains(child->names, name) || uses_inside(*child, name);
  });
}

Display display_of(Machine& machine, const Value& definition, const Value& home) {
  const std::string_view home_name = machine.read<Module>(home).name;
  const auto is_it = [&](const Value& member) { return same(member, definition); };
  Display display = Display::kNone;
  bool is_passed_over = false;  // by a package that lists its neighbours
  for (const Value& each : project_modules(machine)) {
    if (!is_intact(machine, each)) continue;
    const Module& module = machine.read<Module>(each);
    const bool is_around = home_name.starts_with(std::string(module.name) + '.');
    const bool is_public =
        !has_private_part(module.name) || home_name.find('.') == std::string_view::npos;
    if (const auto listed = is_public ? listed_exports(machine, module) : std::nullopt) {
      if (std::ranges::any_of(*listed, is_it)) return Display::kListed;
      is_passed_over |= is_around && std::ranges::any_of(*listed, [&](const Value& member) {
                          return is_defined_in(machine, member, home);
                        });
    } else if (is_public && (is_around || same(each, home))) {
      for (const auto& [name, member] : module.globals.entries()) {
        if (!is_it(member) || name.text().starts_with('_')) continue;
        const bool is_shown =
            is_around && module.top_level && !uses_inside(*module.top_level->code, name.text());
        display = std::max(display, is_shown ? Display::kListed : Display::kInSight);
      }
    }
  }
  return is_passed_over ? Display::kNone : display;
}

/// Whether `code`, or one inside it, reads the subject's name. For a constructor that is its
/// class's.
bool mentions(const ir::Code& code, const Subject& subject, std::string_view name,
              std::string_view module) {
  if (&code == subject.code) return false;
  const bool is_member = subject.owner.is_bound() && !subject.is_constructor();
  const auto has = [&](std::string_view word) { return contains(code.names, word); };
  const auto reads = [&](const ir::Instruction& each) {
    const bool may_mean_it = each.opcode == ir::Opcode::kGetAttribute
                                 ? is_member || has(module)
                                 : each.opcode == ir::Opcode::kLoadGlobal && !is_member;
    return may_mean_it && code.names[each.index] == name;
  };
  return (has(name) && std::ranges::any_of(code.instructions, reads)) ||
         std::ranges::any_of(code.children, [&](const auto& child) {
           return mentions(*child, subject, name, module);
         });
}

bool is_used_by_its_package(Machine& machine, const Subject& subject, std::string_view outermost) {
  const std::string_view home = machine.read<Module>(subject.module).name;
  const std::string_view name = subject.is_constructor() ? outermost : subject.code->name;
  return std::ranges::any_of(project_modules(machine), [&](const Value& module) {
    if (!is_intact(machine, module) || !machine.read<Module>(module).top_level) return false;
    return mentions(*machine.read<Module>(module).top_level->code, subject, name,
                    home.substr(home.rfind('.') + 1));
  });
}

/// A class's docstring speaks for its constructor.
std::u32string documentation_of(Machine& machine, const Subject& subject) {
  std::u32string text = subject.code->docstring.value_or(U"");
  if (!subject.is_constructor() || !subject.owner.is(Kind::kClass)) return text;
  const Value& body = machine.read<Class>(subject.owner).body;
  if (!body.is(Kind::kFunction)) return text;
  return text + machine.read<Function>(body).routine->code->docstring.value_or(U"");
}

bool is_script(const Module& module) {
  return module.name.find('.') == std::string_view::npos && !module.globals.find("__path__") &&
         !module.globals.find("__all__");
}

}  // namespace

Exposure exposure_of(Machine& machine, const Subject& subject, const Trial& trial) {
  if (subject.is_top_level() || !is_intact(machine, subject.module)) return Exposure::kScript;
  if (subject.is_private()) return Exposure::kHidden;
  const Module& home = machine.read<Module>(subject.module);
  const Name outermost = machine.intern(subject.name.substr(0, subject.name.find('.')));
  const Value* definition = home.globals.find(outermost);
  Display display =
      definition ? display_of(machine, *definition, subject.module) : Display::kInSight;
  if (subject.receiver == Receiver::kObject && trial.inputs[0].type->instance_of.is_bound()) {
    display =
        std::max(display, display_of(machine, trial.inputs[0].type->instance_of, subject.module));
  }
  if (display == Display::kNone) return Exposure::kHidden;
  if (is_script(home)) return Exposure::kScript;
  const std::u32string documentation = documentation_of(machine, subject);
  const bool is_advertised = (display == Display::kListed && !documentation.empty()) ||
                             documentation.find(U">>> ") != std::u32string::npos;
  return is_advertised || !is_used_by_its_package(machine, subject, outermost.text())
             ? Exposure::kOffered
             : Exposure::kHelper;
}

}  // namespace everypath
