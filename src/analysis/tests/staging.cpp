#include "analysis/tests/staging.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string_view>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/effects/project_code.h"
#include "machine/importing/modules.h"
#include "model/memory/reachability.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

/// Adds the top-level modules of the functions outside the project that `root` leads to.
void add_held_modules(Machine& machine, Reachability& reachability, const Value& root,
                      std::set<std::string>& modules) {
  reachability.add(root, [&](const Value& object) {
    if (object.is(Kind::kModule) || !is_intact(machine, object)) return false;
    if (object.is(Kind::kClass))
      return machine.read<Class>(object).provenance == Provenance::kProject;
    if (!object.is(Kind::kFunction)) return true;
    const auto& function = machine.read<Function>(object);
    if (function.routine->is_project()) return true;
    if (!is_intact(machine, function.module)) return false;
    std::string_view name = machine.read<Module>(function.module).name;
    if (name.starts_with("stdlib.")) name.remove_prefix(name.find('.') + 1);
    name = name.substr(0, name.find('.'));
    modules.emplace(name == "posix" ? "os" : name);
    return false;
  });
}

}  // namespace

std::set<std::string> Staging::modules_held_in(const ConcreteRun& run) {
  Machine& machine = session_.machine;
  if (!held_by_project_) {
    look_at(machine, subject_.state, [&] {
      held_by_project_.emplace();
      Reachability reachability(machine.heap());
      for (const Value& module : project_modules(machine)) {
        for (const auto& [name, value] : machine.read<Module>(module).globals.entries()) {
          const bool is_mocked_here = value.is(Kind::kFunction) && is_intact(machine, value) &&
                                      !machine.read<Function>(value).routine->is_project();
          if (!is_mocked_here) add_held_modules(machine, reachability, value, *held_by_project_);
        }
      }
    });
  }
  std::set<std::string> modules = *held_by_project_;
  look_at(machine, run.entry(), [&] {
    Reachability reachability(machine.heap());
    for (const Value& input : run.entry().anchors)
      add_held_modules(machine, reachability, input, modules);
  });
  return modules;
}

std::optional<result::World> Staging::world_of(const ConcreteRun& run) {
  if (subject_.is_top_level()) return std::nullopt;
  Machine& machine = session_.machine;
  State state = run.leaf().state;
  const Ending setup =
      perform(machine, state, [&] { return machine.hand_over("runtime.reproducer.setup", {}); });
  if (!setup.is(Ending::Kind::kReturn)) return std::nullopt;
  result::World world;
  bool needs_new_import = false;
  look_at(machine, state, [&] {
    const Sequence parts = items_of(machine, setup.value);
    const std::vector<Value> all = parts.enumerate(machine);
    // What must come before the imports cannot be done in a test.
    needs_new_import = !items_of(machine, all[3]).enumerate(machine).empty();
    std::size_t at = 0;
    for (auto* texts : {&world.modules, &world.contexts, &world.statements}) {
      for (const Value& text : items_of(machine, all[at++]).enumerate(machine))
        texts->push_back(text_in(text));
    }
  });
  if (needs_new_import || (world.contexts.empty() && world.statements.empty())) return std::nullopt;

  const std::string text =
      fmt::format("{} {}", fmt::join(world.contexts, " "), fmt::join(world.statements, " "));
  const auto mocks = [&](const std::string& start) {
    return text.find("patch('" + start) != std::string::npos ||
           text.find("patch(\"" + start) != std::string::npos;
  };
  // A false working folder would mislead the tools that run the test as well.
  if (mocks("os.getcwd") || std::ranges::any_of(modules_held_in(run), mocks)) return std::nullopt;
  return world;
}

}  // namespace everypath
