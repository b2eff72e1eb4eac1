#include "machine/importing/imports.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "machine/importing/effects.h"
#include "machine/importing/modules.h"
#include "machine/importing/recovery.h"
#include "machine/importing/standard_modules.h"
#include "machine/intrinsics.h"
#include "model/classes/attributes.h"
#include "model/errors/exceptions.h"
#include "model/memory/library_state.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/unknown.h"
#include "support/ranges.h"

namespace everypath {
namespace {

constexpr std::size_t kNoDot = std::string_view::npos;
/// Starts the keys of the project's modules that have the name of a standard one. Only the project
/// sees them, since a folder that is taken for a root may really be a namespace package.
constexpr std::string_view kShadowPrefix = "<project>";

/// The name of the model that is to amend the module that has just run.
constexpr std::string_view kAmendmentDue = "import.amendment";

/// Only annotations can use it, and it has a model for their sake.
constexpr std::string_view kTypeCheckersModule = "_typeshed";

std::string_view root_of(std::string_view name) { return name.substr(0, name.find('.')); }

std::string_view parent_of(std::string_view name) {
  const std::size_t dot = name.find_last_of('.');
  return name.substr(0, dot == kNoDot ? 0 : dot);
}

std::string_view name_in_key(std::string_view key) {
  return key.starts_with(kShadowPrefix) ? key.substr(kShadowPrefix.size()) : key;
}

const Value* global_of(Machine& machine, const Value& module, Name name) {
  if (module.is(Kind::kInstance)) return machine.read<Instance>(module).attributes.find(name);
  return module.is(Kind::kModule) ? machine.read<Module>(module).globals.find(name) : nullptr;
}

std::string_view package_of(Machine& machine, const Frame& frame) {
  return root_of(machine.read<Module>(frame.module).name);
}

/// The innermost frame that is not the engine's own, or null.
const Frame* importer_below(const Frame* frame) {
  while (frame && (frame->module.ref() & Step::kPreludeBit) != 0) frame = frame->caller.get();
  return frame;
}

bool is_guarded(Machine& machine) {
  for (const Frame* frame = machine.state().frame.get(); frame; frame = frame->caller.get()) {
    if (!frame->routine->is_model() && frame->site().handler != ir::kAbsent) return true;
  }
  return false;
}

bool runs_an_import(Machine& machine) {
  return machine.state().frame && is_importing(machine.frame());
}

bool is_being_imported(Machine& machine, std::string_view package) {
  for (const Frame* frame = machine.state().frame.get(); frame; frame = frame->caller.get()) {
    if (frame->purpose == Frame::Purpose::kImport && package_of(machine, *frame) == package)
      return true;
  }
  return false;
}

std::string withheld_key(std::string_view package) { return fmt::format("withheld.{}", package); }

[[noreturn]] void raise_not_found(Machine& machine, std::string_view name,
                                  std::string_view remark = "") {
  const Value error =
      make_exception(machine, *find_exception_type("ModuleNotFoundError"),
                     {make_str(fmt::format("No module named '{}'{}", name, remark))});
  machine.edit<Instance>(error).attributes.set("name", make_str(name));
  machine.raise(error);
}

void bind_in_parent(Machine& machine, std::string_view key) {
  const std::string_view parent = parent_of(key);
  const Value package = parent.empty() ? Value() : find_imported(machine, parent);
  const Value module = find_imported(machine, key);
  if (!package.is(Kind::kModule) || !module.is_bound()) return;
  machine.edit<Module>(package).globals.set(machine.intern(key.substr(parent.size() + 1)), module);
}

Value settle(Machine& machine, std::string_view key, const Value& module) {
  set_imported(machine, key, module);
  bind_in_parent(machine, key);
  return module;
}

/// One import, for one importer.
class Import {
 public:
  explicit Import(Machine& machine)
      : machine_(machine), importer_(importer_below(machine.state().frame.get())) {}

  Value absolute(std::string_view name) {
    wanted_ = name;
    return by_key(key_of(name));
  }

  Value relative(const Value& module, std::string_view name) {
    const std::size_t level = std::min(name.find_first_not_of('.'), name.size());
    const std::string_view rest = name.substr(level);
    const Value* own = global_of(machine_, module, "__package__");
    std::string package = own && !own->is_none() ? constant_name(machine_, *own) : "";
    for (std::size_t up = 1; up < level; ++up) package = std::string(parent_of(package));
    if (package.empty()) {
      const ModuleFile folder = folder_above(module, level);
      package = std::filesystem::path(folder.package_folders.front()).filename();
      if (Value made = file(key_of(package), folder); made.is(Kind::kPending)) return made;
    }
    return absolute(rest.empty() ? package : fmt::format("{}.{}", package, rest));
  }

  /// Whether `name` is a module, once its parent has been imported.
  bool exists(std::string_view name) {
    const std::string key = key_of(name);
    const Value parent = find_imported(machine_, parent_of(key));
    return find_imported(machine_, key).is_bound() || (parent.is_bound() && find(key, parent));
  }

  /// Where `name` would come from, without importing it or its parent.
  [[nodiscard]] std::optional<ModuleFile> locate(std::string_view name,
                                                 const Value& folders) const {
    if (folders.is_none()) return find(key_of(name), {});
    return machine_.loader().find_module(name, folders_in(machine_, folders),
                                         project_target(machine_));
  }

  Value target(const std::string& path) {
    const std::string key = key_of(machine_.loader().module_name(path));
    if (const std::string_view parent = parent_of(key); !parent.empty()) {
      if (Value package = by_key(parent); package.is(Kind::kPending)) return package;
    }
    const ModuleFile found = machine_.loader().find_target(path);
    if (Value module = module_of_file(machine_, found); module.is_bound()) return module;
    return file(key, found);
  }

  [[nodiscard]] std::string key_of(std::string_view name) const {
    const bool shadows = (!importer_ || importer_->routine->is_project()) &&
                         machine_.loader().find_shadow(root_of(name), project_target(machine_));
    return fmt::format("{}{}", shadows ? kShadowPrefix : "", name);
  }

 private:
  Value by_key(std::string_view key) {
    if (const Value due = recall(machine_, kAmendmentDue); !due.is_none()) {
      remember(machine_, kAmendmentDue, Value::none());
      const std::string amendment = constant_name(machine_, due);
      return file(amendment,
                  *machine_.loader().find_module(amendment, {}, project_target(machine_)));
    }
    const std::string_view name = name_in_key(key);
    if (name == kTypeCheckersModule && is_guarded(machine_)) raise_not_found(machine_, name);
    if (Value module = find_imported(machine_, key); module.is_bound()) {
      if (module.is_none()) raise_not_found(machine_, name, "; None in sys.modules");
      return module;
    }
    Value parent = parent_of(key).empty() ? Value() : by_key(parent_of(key));
    if (parent.is(Kind::kPending)) return parent;
    if (is_unknown(machine_, parent)) {
      // Under a handler it matters whether the module is there.
      if (importer_ && importer_->site().handler != ir::kAbsent) require_known(machine_, parent);
      return parent;
    }
    const std::optional<ModuleFile> found = find(key, parent);
    if (!found) return missing(name, parent);
    if (found->code && !runs_an_import(machine_))
      machine_.announce_late_import(name, found->provenance);
    return found->is_extension ? extension(key) : file(key, *found);
  }

  [[nodiscard]] std::optional<ModuleFile> find(std::string_view key, const Value& parent) const {
    const Loader& loader = machine_.loader();
    const std::string_view name = name_in_key(key);
    const std::string target = project_target(machine_);
    if (!parent.is_bound()) {
      return name.size() < key.size() ? loader.find_shadow(name, target)
                                      : loader.find_module(name, search_path(machine_), target);
    }
    const Value* path = global_of(machine_, parent, "__path__");
    if (!path) return std::nullopt;
    return loader.find_module(name, folders_in(machine_, *path), target);
  }

  Value file(std::string_view key, const ModuleFile& found) {
    if (found.syntax_error) {
      machine_.raise(make_exception(machine_, *find_exception_type("SyntaxError"),
                                    {make_str(*found.syntax_error)}));
    }
    // A guessed root can give a file a second name, which must not run it twice.
    if (const Value known = module_of_file(machine_, found); known.is_bound()) {
      return same(known, find_imported(machine_, key)) ? known : settle(machine_, key, known);
    }
    const Value module = create_module(machine_, found, name_in_key(key));
    if (key == "builtins") machine_.state().builtins = module;
    if (!found.code) return settle(machine_, key, module);
    set_imported(machine_, key, module);
    auto frame = make_rc<Frame>(*machine_.read<Module>(module).top_level, module);
    frame->purpose = Frame::Purpose::kImport;
    frame->subject = make_str(key);
    return machine_.push(std::move(frame));
  }

  /// Withholding an extension lets a library fall back on its Python code, if it has any.
  Value extension(std::string_view name) {
    const std::string reason = fmt::format("the C extension {} is not modelled", name);
    if (importer_ && !importer_->routine->is_project()) {
      const std::string_view package = package_of(machine_, *importer_);
      if (is_standard_accelerator(name) && is_guarded(machine_)) raise_not_found(machine_, name);
      if (package == root_of(name) && is_being_imported(machine_, package)) {
        remember(machine_, withheld_key(package), make_str(reason));
        raise_not_found(machine_, name);
      }
    }
    return unknown(reason);
  }

  Value missing(std::string_view name, const Value& parent) {
    const Value finders = recall(machine_, "sys.meta_path");
    if (!finders.is_none() && !items_of(machine_, finders).enumerate(machine_).empty()) {
      return machine_.hand_over("runtime.importing.ask_finders",
                                {make_str(name), parent.is_bound() ? parent : Value::none(),
                                 make_str(wanted_.empty() ? name : std::string_view(wanted_))});
    }
    return not_found(name, parent);
  }

 public:
  Value not_found(std::string_view name, const Value& parent) {
    if (parent.is(Kind::kModule) && machine_.read<Module>(parent).is_model())
      return unknown(fmt::format("the module {} is not modelled", name));
    if (parent.is_bound()) {
      const bool is_package = global_of(machine_, parent, "__path__") != nullptr;
      raise_not_found(machine_, name,
                      is_package ? "" : fmt::format("; '{}' is not a package", parent_of(name)));
    }
    if (!machine_.loader().has_environment()) {
      const std::string reason =
          fmt::format("the module {} is not modelled, and no Python was found", name);
      if (is_guarded(machine_)) machine_.unsupported("{}", reason);
      return unknown(reason);
    }
    if (is_guarded(machine_) || is_absent_standard_module(name)) raise_not_found(machine_, name);
    machine_.loader().note_missing(name);
    return unknown(fmt::format("the package {} is not installed", name));
  }

 private:
  Value unknown(std::string reason) { return make_unknown(machine_, std::move(reason)); }

  /// A folder without `__init__.py` is a package too, which shows only in a relative import.
  [[nodiscard]] ModuleFile folder_above(const Value& module, std::size_t level) const {
    const auto& importing = machine_.read<Module>(module);
    const Value* file = importing.globals.find("__file__");
    if (importing.provenance != Provenance::kProject || !file) {
      machine_.raise(Error::kImportError, "attempted relative import with no known parent package");
    }
    std::filesystem::path folder = constant_name(machine_, *file);
    for (std::size_t up = 0; up < level; ++up) folder = folder.parent_path();
    return machine_.loader().find_target(folder);
  }

  Machine& machine_;
  const Frame* importer_;
  std::string wanted_;  // in full, while a package around it is sought
};

/// Why a library's import may have failed only because something is not modelled.
std::optional<std::string> doubt_about(Machine& machine, const Frame& failed,
                                       const Value& exception) {
  const std::string_view package = package_of(machine, failed);
  const Frame* importer = importer_below(machine.state().frame.get());
  if (failed.routine->is_project() || (importer && package_of(machine, *importer) == package))
    return std::nullopt;
  const Value withheld = recall(machine, withheld_key(package));
  if (!withheld.is_none()) return constant_name(machine, withheld);
  const Value gap = recall(machine, kLastGap);
  if (gap.is_none() || catches(machine, Value(exception_type(Error::kImportError)), exception))
    return std::nullopt;
  return fmt::format("{}; after that, importing {} raises {}", constant_name(machine, gap),
                     machine.read<Module>(failed.module).name, type_name(machine, exception));
}

/// The modules of the prelude that programs cannot import.
bool is_private_to_prelude(std::string_view name) {
  constexpr std::array<std::string_view, 4> kRoots{"_native", "functions", "methods", "runtime"};
  return contains(kRoots, root_of(name));
}

Value intrinsic_import_module(Step& step, Arguments arguments) {
  return Import(machine_of(step)).absolute(constant_name(step, arguments[0]));
}

Value intrinsic_is_module(Step& step, Arguments arguments) {
  return Bool(Import(machine_of(step)).exists(constant_name(step, arguments[0])));
}

Value intrinsic_locate_module(Step& step, Arguments arguments) {
  Machine& machine = machine_of(step);
  const std::string name = constant_name(step, arguments[0]);
  const std::optional<ModuleFile> found = Import(machine).locate(name, arguments[1]);
  if (!found && !machine.loader().has_environment())
    step.unsupported("the module {} is not modelled, and no Python was found", name);
  if (!found || name == kTypeCheckersModule) return Value::none();
  std::vector<Value> folders;
  for (const std::string& folder : found->package_folders) folders.push_back(make_str(folder));
  const bool has_file = !found->path.empty() && (found->code || folders.empty());
  return make_tuple({has_file ? make_str(found->path) : Value::none(),
                     folders.empty() ? Value::none() : make_list(step, Sequence(folders))});
}

Value intrinsic_require_known(Step& step, Arguments arguments) {
  require_known(step, arguments[0]);
  return Value::none();
}

Value intrinsic_module_not_found(Step& step, Arguments arguments) {
  return Import(machine_of(step))
      .not_found(constant_name(step, arguments[0]),
                 arguments[1].is_none() ? Value() : arguments[1]);
}

bool has_provenance(Step& step, const Value& module, Provenance provenance) {
  return module.is(Kind::kModule) && step.read<Module>(module).provenance == provenance;
}

Value intrinsic_is_model(Step& step, Arguments arguments) {
  return Bool(has_provenance(step, arguments[0], Provenance::kModel));
}

Value intrinsic_is_project(Step& step, Arguments arguments) {
  return Bool(has_provenance(step, arguments[0], Provenance::kProject));
}

/// Whether a model has a global only for its own use, where CPython's module has no such name.
Value intrinsic_is_tool_of_model(Step& step, Arguments arguments) {
  if (!has_provenance(step, arguments[0], Provenance::kModel)) return Bool(false);
  const std::string text = constant_name(step, arguments[1]);
  const Value& global = *step.read<Module>(arguments[0]).globals.find(Name(std::string_view(text)));
  if (text == "TYPE_CHECKING" && step.read<Module>(arguments[0]).name != "typing")
    return Bool(true);
  if (global.is(Kind::kNative))
    return Bool(find_any_intrinsic(Name(std::string_view(text))) != nullptr);
  return Bool(global.is(Kind::kFunction) && (global.ref() & Step::kPreludeBit) != 0 &&
              !stands_for_built_in(step, global));
}

Value intrinsic_is_importing(Step& step, Arguments /*arguments*/) {
  const Frame* frame = machine_of(step).state().frame.get();
  while (frame && frame->purpose != Frame::Purpose::kImport) frame = frame->caller.get();
  return Bool(frame != nullptr);
}

Value intrinsic_installation(Step& step, Arguments /*arguments*/) {
  std::vector<Value> paths;
  for (const std::string& path : machine_of(step).loader().installation()) {
    paths.push_back(path.empty() ? make_unknown(step, "no Python was found") : make_str(path));
  }
  return make_tuple(std::move(paths));
}

Value intrinsic_unknown(Step& step, Arguments arguments) {
  return make_unknown(step, constant_name(step, arguments[0]));
}

Value intrinsic_is_unknown(Step& step, Arguments arguments) {
  return Bool(is_unknown(step, arguments[0]));
}

}  // namespace

bool is_importing(const Frame& frame) {
  for (const Frame* active = &frame; active; active = active->caller.get()) {
    if (active->purpose == Frame::Purpose::kImport) return true;
  }
  return false;
}

Value import_module(Machine& machine, std::string_view name) {
  const Frame& frame = machine.frame();
  if (frame.routine->is_model() && is_private_to_prelude(name)) return machine.prelude_module(name);
  if (machine.is_loading_prelude())
    machine.unsupported("{} can be imported only inside a function here", name);
  // A model names another by its place, so that a type checker does not take it for the real one.
  constexpr std::string_view kModels = "stdlib.";
  if (frame.routine->is_model() && name.starts_with(kModels)) name.remove_prefix(kModels.size());
  Import import(machine);
  return name.starts_with('.') ? import.relative(frame.module, name) : import.absolute(name);
}

Value import_absolute(Machine& machine, std::string_view name) {
  return Import(machine).absolute(name);
}

Value import_from(Machine& machine, const Value& module, Name name) {
  if (name == "*") {
    return machine.hand_over("runtime.importing.import_all", {module, machine.frame().module});
  }
  if (is_unknown(machine, module)) {
    // Under a handler it matters whether the name is there.
    if (machine.frame().site().handler != ir::kAbsent) require_known(machine, module);
    return module;
  }
  if (module.is(Kind::kModule)) {
    const auto& source = machine.read<Module>(module);
    if (const Value* value = source.globals.find(name)) return *value;
    if (source.name == "builtins") return get_attribute(machine, module, name);
    if ((module.ref() & Step::kPreludeBit) != 0)
      return machine.prelude_function(
          machine.intern(fmt::format("{}.{}", source.name, name.text())));
  }
  return machine.hand_over("runtime.importing.import_from", {module, make_str(name.text())});
}

Value import_target(Machine& machine, const std::string& path) {
  return Import(machine).target(path);
}

void finish_import(Machine& machine, const Frame& finished) {
  const std::string key = constant_name(machine, finished.subject);
  bind_in_parent(machine, key);
  Effects::catch_up(machine, key);
  const std::string amendment = fmt::format("_amendments.{}", key);
  if (!finished.routine->is_model() && machine.loader().find_prelude("stdlib." + amendment))
    remember(machine, kAmendmentDue, make_str(amendment));
}

bool abandon_import(Machine& machine, const Frame& failed, const Value& exception) {
  const std::string key = constant_name(machine, failed.subject);
  const std::optional<std::string> doubt = doubt_about(machine, failed, exception);
  forget_imported(machine, key, doubt.has_value());
  if (doubt) settle(machine, key, make_unknown(machine, *doubt));
  return doubt.has_value();
}

Natives import_intrinsics() {
  static constexpr auto kTable = std::to_array<Native>({
      {"import_module", intrinsic_import_module, 1, 1},
      {"is_module", intrinsic_is_module, 1, 1},
      {"locate_module", intrinsic_locate_module, 2, 2},
      {"require_known", intrinsic_require_known, 1, 1},
      {"module_not_found", intrinsic_module_not_found, 2, 2},
      {"is_model", intrinsic_is_model, 1, 1},
      {"is_project", intrinsic_is_project, 1, 1},
      {"is_tool_of_model", intrinsic_is_tool_of_model, 2, 2},
      {"is_importing", intrinsic_is_importing, 0, 0},
      {"installation", intrinsic_installation, 0, 0},
      {"unknown", intrinsic_unknown, 1, 1},
      {"is_unknown", intrinsic_is_unknown, 1, 1},
  });
  return kTable;
}

}  // namespace everypath
