#include "machine/imports.h"

#include <stdexcept>
#include <string>

#include "machine/globals.h"
#include "machine/intrinsics.h"
#include "machine/passive.h"
#include "model/classes/attributes.h"
#include "model/objects.h"
#include "model/sequence.h"
#include "support/override.h"
#include "support/utf8.h"

namespace everypath {
namespace {

constexpr std::string_view kIntrinsicsModule = "_native";
constexpr std::string_view kLibrary = "stdlib.";

Rc<Module> new_module(Machine& machine, const ir::Module* code, std::string_view name) {
  auto module = make_rc<Module>();
  module->name = machine.intern(name).text();
  module->globals.set("__name__", make_str(name));
  if (code) {
    module->top_level = &machine.link(code->top_level);
    module->provenance = code->provenance;
    for (const std::string& global : code->globals) {
      module->globals.set(Name(std::string_view(global)), {});
    }
  }
  return module;
}

/// Whether a failed import would be noticed, so that the program may go either way.
bool is_guarded(const Frame& importer) { return importer.site().handler != ir::kAbsent; }

Value not_modelled(Machine& machine, const Frame& importer, std::string reason,
                   Opaque::Nature nature = Opaque::Nature::kUnknown) {
  if (is_guarded(importer)) machine.unsupported("{}", reason);
  return make_opaque(std::move(reason), nature);
}

Value load_users_module(Machine& machine, const Frame& importer, const ModuleFile& file,
                        std::string_view name, const Value& package) {
  if (!file.error.empty()) return not_modelled(machine, importer, file.error);
  Value module = find_imported(machine, file.key);
  const bool is_new = !module.is_bound();
  if (is_new) module = create_module(machine, file.code, file.key, name);
  const Name last = machine.intern(name.substr(name.find_last_of('.') + 1));
  if (package.is(Kind::kModule) && !machine.read<Module>(package).globals.find(last)) {
    machine.edit<Module>(package).globals.set(last, module);
  }
  return is_new && file.code ? run_as_import(machine, module) : module;
}

std::string_view key_of(Machine& machine, const Value& module) {
  for (const Attributes::Entry& entry :
       machine.read<Module>(State::module_table()).globals.entries()) {
    if (same(entry.value, module)) return entry.name.text();
  }
  return {};
}

/// Whether a module of the prelude has it only for its own use, where CPython's has no such name.
bool is_tool_of_prelude(Machine& machine, const Attributes::Entry& global) {
  if (global.value.is(Kind::kNative)) return find_any_intrinsic(global.name) != nullptr;
  if (!global.value.is(Kind::kFunction) || stands_for_built_in(machine, global.value)) return false;
  return machine.read<Module>(machine.read<Function>(global.value).module)
      .name.starts_with("runtime.");
}

std::vector<Name> public_names(Machine& machine, const Module& module) {
  std::vector<Name> names;
  const Value* listed = module.globals.find("__all__");
  if (!listed) {
    for (const Attributes::Entry& entry : module.globals.entries()) {
      if (!entry.value.is_bound() || entry.name.text().starts_with('_')) continue;
      if (!module.is_model() || !is_tool_of_prelude(machine, entry)) names.push_back(entry.name);
    }
    return names;
  }
  if (!listed->is(Kind::kList) && !listed->is(Kind::kTuple)) {
    machine.unsupported("this __all__ is not modelled");
  }
  for (const Value& item : items_of(machine, *listed).enumerate(machine)) {
    const auto text = item.is(Kind::kStr) ? constant_text(item) : std::nullopt;
    if (!text) machine.unsupported("this __all__ is not modelled");
    names.push_back(machine.intern(encode_utf8(*text)));
  }
  return names;
}

Value import_all(Machine& machine, const Frame& importer, const Value& source) {
  if (source.is(Kind::kOpaque)) {
    Attributes& globals = machine.edit<Module>(importer.module).globals;
    for (Attributes::Entry& entry : globals.entries()) {
      if (entry.value.is_bound() && !entry.name.text().starts_with('_')) entry.value = source;
    }
    globals.set(kUnknownNames, source);
    return {};
  }
  const Module module = machine.read<Module>(source);
  for (const Name name : public_names(machine, module)) {
    const Value value = find_global(machine, source, name);
    store_global(machine, importer, name,
                 value.is_bound()
                     ? value
                     : make_opaque(fmt::format("{}.{} is not modelled", module.name, name.text())));
  }
  if (module.is_model()) {
    // The real module may have more names, but none of them hides a built-in.
    machine.edit<Module>(importer.module)
        .globals.set(
            kUnlistedNames,
            make_opaque(fmt::format("a name that may come from {} is not modelled", module.name)));
  }
  return {};
}

}  // namespace

Value create_module(Machine& machine, const ir::Module* code, std::string_view key,
                    std::string_view name) {
  Value module = machine.allocate(Kind::kModule, new_module(machine, code, name));
  machine.edit<Module>(State::module_table()).globals.set(machine.intern(key), module);
  return module;
}

Value run_as_import(Machine& machine, const Value& module) {
  auto frame = make_rc<Frame>(*machine.read<Module>(module).top_level, module);
  frame->purpose = Frame::Purpose::kImport;
  return machine.push(std::move(frame));
}

Value find_imported(Machine& machine, std::string_view key) {
  const Value* module = machine.read<Module>(State::module_table()).globals.find(Name(key));
  return module ? *module : Value();
}

Value import_module(Machine& machine, const Frame& importer, std::string_view name) {
  if (importer.routine->is_model()) {
    if (Value own = machine.prelude_module(name); own.is_bound()) return own;
  } else if (const auto file = machine.loader().find_module(*importer.code().module, name)) {
    const std::size_t dot = name.find_last_of('.');
    const bool has_parent = dot != std::string_view::npos && dot >= name.find_first_not_of('.');
    Value package = has_parent ? import_module(machine, importer, name.substr(0, dot)) : Value();
    if (package.is(Kind::kPending)) return package;
    return load_users_module(machine, importer, *file, name, package);
  }
  if (Value library = machine.prelude_module(fmt::format("stdlib.{}", name)); library.is_bound()) {
    return library;
  }
  return not_modelled(machine, importer, fmt::format("the module {} is not modelled", name),
                      nature_of_library(name));
}

Value import_from(Machine& machine, const Frame& importer, const Value& module, Name name) {
  if (name == "*") return import_all(machine, importer, module);
  if (module.is(Kind::kOpaque)) return module;
  if (Value value = find_global(machine, module, name); value.is_bound()) return value;
  const auto& source = machine.read<Module>(module);
  const std::string qualified = fmt::format("{}.{}", source.name, name.text());
  if (source.name == kIntrinsicsModule) return machine.prelude_function(machine.intern(qualified));
  if (source.is_model()) {
    Value submodule = import_module(machine, importer, qualified);
    if (!submodule.is(Kind::kOpaque)) return submodule;
    return make_opaque(fmt::format("{} is not modelled", qualified), nature_of_library(qualified));
  }
  if (const auto file = machine.loader().find_submodule(key_of(machine, module), name.text())) {
    return load_users_module(machine, importer, *file, qualified, module);
  }
  if (const Value* unknown = source.globals.find(kUnknownNames)) return *unknown;
  if (source.globals.find("__getattr__")) {
    return not_modelled(machine, importer, "a module's __getattr__ is not modelled");
  }
  machine.raise(Error::kImportError, "cannot import name '{}' from '{}'", name.text(), source.name);
}

/// It is exempt from the limits and counts as no work, since another analysis may have done it.
void Machine::run_prelude_module(const ir::Module& code, const Value& module) {
  const Override unlimited(budget_, Budget());
  const Override uncounted(work_, work_);
  State scratch;
  const Policy policy{.choices = GivenChoices(), .collects_garbage = false};
  std::vector<State> siblings;
  Run loading{.state = &scratch, .policy = &policy, .siblings = &siblings, .loads_prelude = true};
  ++library_.unfinished_modules;
  const Ending ending =
      run_within(loading, [&] { return push(make_rc<Frame>(link(code.top_level), module)); });
  if (!ending.is(Ending::Kind::kNormal)) {
    throw std::logic_error(fmt::format("the prelude's {} failed at line {}: {}", code.path,
                                       scratch.frame->site().span.line, ending.message));
  }
  --library_.unfinished_modules;
}

Value Machine::prelude_module(std::string_view name) {
  const auto known = library_.prelude_modules.find(std::string(name));
  if (known != library_.prelude_modules.end()) return known->second;
  const ir::Module* code = loader_.find_prelude(name);
  Value& entry = library_.prelude_modules[std::string(name)];
  if (!code && name != kIntrinsicsModule) return {};

  const std::string_view shown = name.starts_with(kLibrary) ? name.substr(kLibrary.size()) : name;
  Rc<Module> object = new_module(*this, code, shown);
  object->provenance = Provenance::kModel;
  Value module(Kind::kModule, library_.prelude_heap.add(object) | kPreludeBit);
  entry = module;
  if (!code) return module;

  object = {};
  run_prelude_module(*code, module);
  return module;
}

Value Machine::find_in_prelude(std::string_view module, Name name) {
  const Value found = prelude_module(module);
  const Value* value = found.is_bound() ? read<Module>(found).globals.find(name) : nullptr;
  if (value) return *value;
  // A file of a package stands for what it defines under its own name, or else for itself.
  const bool is_submodule =
      module.starts_with(kLibrary) && module.ends_with(fmt::format(".{}", name.text()));
  return is_submodule ? found : Value();
}

Value Machine::prelude_function(Name qualified) {
  if (const auto known = library_.prelude_functions.find(qualified.hash());
      known != library_.prelude_functions.end()) {
    return known->second;
  }
  const std::size_t dot = qualified.text().find_last_of('.');
  const std::string_view module = qualified.text().substr(0, dot);
  const Name name(qualified.text().substr(dot + 1));
  const Native* intrinsic = module == kIntrinsicsModule ? find_any_intrinsic(name) : nullptr;
  Value function = intrinsic ? Value(*intrinsic) : find_in_prelude(module, name);
  if (!function.is_bound()) {
    throw std::logic_error(fmt::format("the prelude has no {}", qualified.text()));
  }
  return library_.prelude_functions[qualified.hash()] = std::move(function);
}

}  // namespace everypath
