#include "analysis/snapshots/snapshots.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "analysis/inputs/effects/side_effects.h"
#include "analysis/snapshots/late_imports.h"
#include "machine/importing/imports.h"
#include "machine/importing/modules.h"
#include "machine/importing/recovery.h"
#include "machine/importing/usual_import.h"
#include "machine/lifetimes/garbage.h"

namespace everypath {
namespace {

constexpr std::size_t kMostSnapshots = 16;

Ending run_import(Session& session, State& state, Action import) {
  const Policy policy{.bounds = {.steps = kStepsOfAnImport}, .choices = GivenChoices()};
  std::vector<State> siblings;
  Ending ending = session.machine.run(state, policy, siblings, import);
  if (!siblings.empty()) throw std::logic_error("an import has forked");
  state.frame = {};
  state.steps = 0;
  return ending;
}

void freeze(ImportSnapshot& snapshot) {
  State& state = snapshot.state;
  state.anchors.push_back(snapshot.ending.value);
  collect_garbage(state);
  state.anchors.pop_back();
  state.heap.freeze();
  snapshot.effects = std::make_shared<EffectMemory>();
}

void begin(Session& session, State& state, const std::string& file) {
  run_import(session, state, [&] {
    begin_project(session.machine, file);
    if (!session.cause_of_usual_import.empty()) make_imports_usual(session.machine);
    return Value::none();
  });
}

void add_module(Session& session, ImportSnapshot& snapshot, const std::string& file) {
  State& state = snapshot.state;
  snapshot.ending =
      run_import(session, state, [&] { return import_target(session.machine, file); });
  // The package around it may have imported it.
  if (state.heap.extent() == state.heap.old_extent()) return;
  freeze(snapshot);
  snapshot.lasting_data = lasting_data_in(state);
}

/// One that fails is left to the paths that want it, which then fail as CPython would. So is one
/// that the other paths must not see.
void add_library(Session& session, ImportSnapshot& snapshot, const std::string& name) {
  State state = snapshot.state;
  const Ending ending =
      run_import(session, state, [&] { return import_absolute(session.machine, name); });
  if (!ending.is(Ending::Kind::kReturn) || shows_early_import(state.heap, snapshot.ending.value))
    return;
  snapshot.state = std::move(state);
  freeze(snapshot);
}

ImportSnapshot cached(Session& session, const std::string& key,
                      FunctionRef<ImportSnapshot()> make) {
  auto& entries = session.snapshots->entries;
  if (const auto found = entries.find(key); found != entries.end()) {
    found->second.last_use = ++session.snapshots->uses;
    environment::observe_all(found->second.observations);
    return found->second.snapshot;
  }
  auto& overruns = session.workspace.snapshots().overruns;
  if (const auto found = overruns.find(key); found != overruns.end()) {
    environment::observe_all(found->second.observations);
    throw LimitReached(found->second.limit);
  }
  environment::Recording recording;
  try {
    ImportSnapshot made = make();
    recording.replace(session.workspace.bundles().bundle(key, recording.observations()));
    // Terms belong to the machine that made them.
    if (made.state.has_symbols || session.machine.terms().size() > 0) return made;
    if (entries.size() >= kMostSnapshots) {
      entries.erase(
          std::ranges::min_element(entries, {}, [](const auto& it) { return it.second.last_use; }));
    }
    entries[key] = {made, recording.observations(), ++session.snapshots->uses};
    return made;
  } catch (const LimitReached& reached) {
    overruns[key] = {reached.limit(), recording.observations()};
    throw;
  }
}

/// The `__init__.py` of the package around a file, if there is one.
std::optional<std::string> package_around(const Workspace& workspace,
                                          const std::filesystem::path& file) {
  if (workspace.module_name(file).find('.') == std::string::npos) return std::nullopt;
  const std::filesystem::path module = file.filename() == "__init__.py" ? file.parent_path() : file;
  const ModuleFile package = workspace.find_target(module.parent_path());
  return package.code ? std::optional(package.path) : std::nullopt;
}

ImportSnapshot snapshot_of(Session& session, const std::string& file,
                           std::span<const std::string> libraries) {
  return cached(
      session,
      fmt::format("{}\n{}\n{}", file, fmt::join(libraries, " "),
                  session.cause_of_usual_import.empty()),
      [&] {
        if (!libraries.empty()) {
          ImportSnapshot snapshot =
              snapshot_of(session, file, libraries.first(libraries.size() - 1));
          add_library(session, snapshot, libraries.back());
          return snapshot;
        }
        const std::optional<std::string> package = package_around(session.workspace, file);
        ImportSnapshot snapshot = package ? snapshot_of(session, *package, {}) : ImportSnapshot();
        if (!package) begin(session, snapshot.state, file);
        if (!package || snapshot.ending.is(Ending::Kind::kReturn))
          add_module(session, snapshot, file);
        return snapshot;
      });
}

}  // namespace

ImportSnapshot import_snapshot(Session& session, const std::string& path) {
  const std::string file = session.workspace.find_target(path).path;
  ImportSnapshot snapshot;
  session.run_import([&] { snapshot = snapshot_of(session, file, session.late_imports); });
  return snapshot;
}

ImportSnapshot import_on_top(Session& session, const std::string& path, State state) {
  const std::string file = session.workspace.find_target(path).path;
  ImportSnapshot snapshot{std::move(state)};
  session.run_import([&] {
    begin(session, snapshot.state, file);
    add_module(session, snapshot, file);
  });
  return snapshot;
}

}  // namespace everypath
