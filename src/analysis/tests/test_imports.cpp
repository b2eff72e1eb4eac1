#include "analysis/tests/test_imports.h"

#include <algorithm>
#include <utility>

#include "analysis/inputs/notations.h"
#include "explore/search.h"
#include "machine/importing/modules.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"

namespace everypath {

std::optional<ImportedName> TestImports::name_of(const State& state, const Value& value) {
  std::optional<ImportedName> name;
  look_at(session_.machine, state, [&] {
    const std::optional<Notation> notation = Notations(session_.machine, subject_.module).of(value);
    if (notation && notation->pieces[0].kind == Notation::Piece::Kind::kName)
      name = notation->pieces[0].name;
  });
  // A run may bind a global that the import leaves unbound.
  if (name && value.is_on_heap() && &state != &subject_.state && name->module != "builtins" &&
      !subject_.state.heap.holds(value.ref()) && (value.ref() & Step::kPreludeBit) == 0) {
    bool is_project = false;
    look_at(session_.machine, state, [&] {
      is_project = session_.machine.read<Class>(value).provenance == Provenance::kProject;
    });
    if (is_project) return std::nullopt;
  }
  return name;
}

bool TestImports::import_as(const ImportedName& name, const std::string& local) {
  if (name.module == "builtins") return name.name == local;
  result::Import needed{.name = local, .member = name.name, .is_module = name.name.empty()};
  look_at(session_.machine, subject_.state, [&] {
    // A module that has the name of a standard one is not imported under it.
    const auto& own = session_.machine.read<Module>(subject_.module);
    const bool is_own =
        own.name == name.module && own.globals.find(session_.machine.intern(name.name));
    const Value home = is_own ? subject_.module : find_imported(session_.machine, name.module);
    const Routine* top_level =
        home.is(Kind::kModule) ? session_.machine.read<Module>(home).top_level : nullptr;
    if (top_level && top_level->code->module->is_project())
      needed.file = top_level->code->module->path;
  });
  if (needed.file.empty()) needed.module = name.module;
  const auto known = std::ranges::find(imports_, local, &result::Import::name);
  if (known != imports_.end())
    return known->module == needed.module && known->file == needed.file &&
           known->member == needed.member;
  imports_.push_back(std::move(needed));
  return true;
}

std::string TestImports::import_name(const ImportedName& name) {
  if (name.module == "builtins") return name.name;
  const std::string head = name.name.substr(0, name.name.find('.'));
  std::string local = head.empty() ? name.module.substr(name.module.rfind('.') + 1) : head;
  while (!import_as({name.module, head}, local)) local += '_';
  return local + name.name.substr(head.size());
}

std::string TestImports::exception_class(const State& state, const Value& type) {
  std::vector<Value> ancestors;
  look_at(session_.machine, state, [&] { ancestors = resolution_order(session_.machine, type); });
  for (const Value& ancestor : ancestors) {
    if (const std::optional<ImportedName> name = name_of(state, ancestor))
      return import_name(*name);
  }
  return "BaseException";
}

}  // namespace everypath
