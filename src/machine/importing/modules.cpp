#include "machine/importing/modules.h"

#include <utility>

#include "model/memory/library_state.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/tables/lookup.h"
#include "model/tables/tables.h"
#include "support/utf8.h"

namespace everypath {
namespace {

// The model of `sys` recalls the first two.
constexpr std::string_view kModules = "sys.modules";
constexpr std::string_view kPath = "sys.path";
constexpr std::string_view kTarget = "project.target";
constexpr std::string_view kFiles = "project.files";
constexpr std::string_view kOtherProject = "project.other";

Value entry_in(Machine& machine, std::string_view table, std::string_view key) {
  return Lookup(machine, recall(machine, table), make_str(key)).value_or({});
}

Sequence as_texts(const std::vector<std::string>& folders) {
  std::vector<Value> texts;
  texts.reserve(folders.size());
  for (const std::string& folder : folders) texts.push_back(make_str(folder));
  return Sequence(std::move(texts));
}

/// A program may have bound `sys.path` to another list.
Value current_path(Machine& machine) {
  const Value sys = find_imported(machine, "sys");
  const Value* path =
      sys.is(Kind::kModule) ? machine.read<Module>(sys).globals.find("path") : nullptr;
  return path && path->is(Kind::kList) ? *path : recall(machine, kPath);
}

/// Removes the entries that `is_unwanted` picks, and gives them as a dict.
Value take_entries(Machine& machine, std::string_view table,
                   FunctionRef<bool(const TableEntry&)> is_unwanted) {
  std::vector<TableEntry> taken = entries_of(machine, recall(machine, table));
  std::erase_if(taken, [&](const TableEntry& entry) { return !is_unwanted(entry); });
  for (const TableEntry& entry : taken) Lookup(machine, recall(machine, table), entry.key).take();
  return make_table(machine, Kind::kDict, std::move(taken));
}

bool is_project_module(Machine& machine, const Value& module) {
  return module.is(Kind::kModule) && (module.ref() & Step::kPreludeBit) == 0 &&
         static_cast<const Module&>(machine.heap().at(module.ref())).provenance ==
             Provenance::kProject;
}

}  // namespace

void begin_project(Machine& machine, const std::string& target) {
  if (recall(machine, kModules).is_none()) {
    remember(machine, kModules, make_table(machine, Kind::kDict));
    remember(machine, kPath, make_list(machine, {}));
  }
  remember(machine, kFiles, make_table(machine, Kind::kDict));
  remember(machine, kTarget, make_str(target));
  machine.edit<List>(current_path(machine)).items = as_texts(machine.loader().search_path(target));
}

std::string project_target(Machine& machine) {
  return constant_name(machine, recall(machine, kTarget));
}

void switch_project(Machine& machine) {
  const Value other = recall(machine, kOtherProject);
  const Value path = current_path(machine);
  const Value modules = take_entries(machine, kModules, [&](const TableEntry& entry) {
    return is_project_module(machine, entry.value);
  });
  remember(machine, kOtherProject,
           make_tuple({modules, recall(machine, kFiles), recall(machine, kTarget),
                       make_list(machine, machine.read<List>(path).items)}));
  if (other.is_none()) return;

  const std::vector<Value> parts = items_of(machine, other).enumerate(machine);
  for (const TableEntry& entry : entries_of(machine, parts[0]))
    Lookup(machine, recall(machine, kModules), entry.key).store(entry.value);
  remember(machine, kFiles, parts[1]);
  remember(machine, kTarget, parts[2]);
  Sequence folders = machine.read<List>(parts[3]).items;
  machine.edit<List>(path).items = std::move(folders);
}

Value find_imported(Machine& machine, std::string_view key) {
  return entry_in(machine, kModules, key);
}

void set_imported(Machine& machine, std::string_view key, const Value& module) {
  Lookup(machine, recall(machine, kModules), make_str(key)).store(module);
}

void forget_imported(Machine& machine, std::string_view key, bool and_inner) {
  const Value module = Lookup(machine, recall(machine, kModules), make_str(key)).take();
  if (is_project_module(machine, module)) {
    take_entries(machine, kFiles, [&](const TableEntry& file) { return same(file.value, module); });
  }
  if (!and_inner) return;
  const std::string prefix = fmt::format("{}.", key);
  take_entries(machine, kModules, [&](const TableEntry& entry) {
    return entry.key.is(Kind::kStr) && constant_name(machine, entry.key).starts_with(prefix);
  });
}

Value create_module(Machine& machine, const ModuleFile& file, std::string_view name) {
  auto module = make_rc<Module>();
  module->name = machine.intern(name).text();
  module->provenance = file.provenance;
  const bool is_package = !file.package_folders.empty();
  const std::size_t dot = name.find_last_of('.');
  const std::string_view parent = name.substr(0, dot == std::string_view::npos ? 0 : dot);
  const ir::Code* code = file.code ? &file.code->top_level : nullptr;

  Attributes& globals = module->globals;
  globals.set("__name__", make_str(name));
  globals.set("__doc__", code && code->docstring ? make_str(*code->docstring) : Value::none());
  globals.set("__package__",
              name == "__main__" ? Value::none() : make_str(is_package ? name : parent));
  if (is_package) globals.set("__path__", make_list(machine, as_texts(file.package_folders)));
  if (!file.path.empty()) globals.set("__file__", code ? make_str(file.path) : Value::none());
  if (code) module->top_level = &machine.link(*code);
  // A proof can speak of a global that a loop binds only if its place exists from the start.
  if (code && file.provenance == Provenance::kProject) {
    for (const std::string& global : file.code->globals) {
      const Name unbound{std::string_view(global)};
      if (!globals.position_of(unbound)) globals.set(unbound, {});
    }
  }
  Value created = machine.allocate(Kind::kModule, module);
  if (file.provenance == Provenance::kProject && name != "__main__")
    Lookup(machine, recall(machine, kFiles), make_str(file.path)).store(created);
  return created;
}

Value module_of_file(Machine& machine, const ModuleFile& file) {
  return entry_in(machine, kFiles, file.path);
}

std::vector<Value> project_modules(Machine& machine) {
  std::vector<Value> modules;
  for (TableEntry& file : entries_of(machine, recall(machine, kFiles)))
    modules.push_back(std::move(file.value));
  return modules;
}

std::vector<std::string> search_path(Machine& machine) {
  return folders_in(machine, current_path(machine));
}

std::vector<std::string> folders_in(Machine& machine, const Value& path) {
  if (!path.is(Kind::kList) && !path.is(Kind::kTuple))
    machine.unsupported("a __path__ that is no list is not modelled");
  std::vector<std::string> folders;
  for (const Value& folder : items_of(machine, path).enumerate(machine)) {
    if (folder.is(Kind::kStr)) folders.push_back(constant_name(machine, folder));
  }
  return folders;
}

bool belongs_to_imports(Machine& machine, const Value& object) {
  return same(object, recall(machine, kModules)) || same(object, current_path(machine));
}

std::string constant_name(Step& step, const Value& text) {
  const std::optional<std::u32string> constant =
      text.is(Kind::kStr) ? constant_text(text) : std::nullopt;
  if (!constant) step.unsupported("an import whose name or path is no constant is not modelled");
  return encode_utf8(*constant);
}

}  // namespace everypath
