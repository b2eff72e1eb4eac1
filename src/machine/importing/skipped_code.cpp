#include "machine/importing/skipped_code.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

#include "ir/flow.h"
#include "machine/calls/calls.h"
#include "machine/importing/modules.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/unknown.h"
#include "support/utf8.h"

namespace everypath {
namespace {

using ir::Opcode;

/// The position of an argument that is the only one.
constexpr std::size_t kOnly = SIZE_MAX;

/// The instructions before `end` that a run from `start` can come to, through handlers too.
std::vector<bool> reachable_instructions(const ir::Code& code, ir::Address start, ir::Address end) {
  std::vector<bool> reached(code.instructions.size());
  std::vector<ir::Address> waiting{start};
  while (!waiting.empty()) {
    const ir::Address at = waiting.back();
    waiting.pop_back();
    if (at >= end || at >= reached.size() || reached[at]) continue;
    reached[at] = true;
    const ir::Instruction& instruction = code.instructions[at];
    if (ir::is_jump(instruction.opcode)) waiting.push_back(instruction.index);
    if (ir::falls_through(instruction.opcode) || instruction.opcode == Opcode::kUnsupported)
      waiting.push_back(at + 1);
    waiting.push_back(code.sites[at].handler);
  }
  return reached;
}

bool is_followed(const Value& value) {
  return value.is_on_heap() || value.is(Kind::kNative) || value.is(Kind::kTuple);
}

void add_new(std::vector<Value>& values, const Value& value) {
  if (std::ranges::none_of(values, [&](const Value& it) { return same(it, value); }))
    values.push_back(value);
}

/// The file of a module that is not imported, as far as the folders tell.
std::optional<ModuleFile> file_of_module(Machine& machine, std::string_view name) {
  std::vector<std::string> folders = search_path(machine);
  for (std::size_t end = name.find('.');; end = name.find('.', end + 1)) {
    std::optional<ModuleFile> found =
        machine.loader().find_module(name.substr(0, end), folders, project_target(machine));
    if (!found || end == std::string_view::npos) return found;
    folders = found->package_folders;
  }
}

bool lies_in_project(Machine& machine, std::string_view name) {
  const std::optional<ModuleFile> root = file_of_module(machine, name.substr(0, name.find('.')));
  return root && root->provenance == Provenance::kProject;
}

bool may_bind_any_name(const ir::Code& top_level) {
  return std::ranges::any_of(top_level.names, [](const std::string& name) {
    return is_among({"*", "exec", "globals", "locals", "vars", "__getattr__"}, name);
  });
}

}  // namespace

std::vector<ir::Operand> registers_read_by(const ir::Code& code,
                                           const ir::Instruction& instruction) {
  std::vector<ir::Operand> operands{instruction.a, instruction.b, instruction.c};
  if (instruction.list != ir::kAbsent) {
    const std::vector<ir::Operand>& listed = code.lists[instruction.list].operands;
    operands.insert(operands.end(), listed.begin(), listed.end());
  }
  std::erase_if(operands, [](ir::Operand it) { return it.is_absent() || !it.is_register(); });
  return operands;
}

SkippedCode::SkippedCode(Effects& effects, Value module, const ir::Code& code, bool is_direct)
    : effects_(effects),
      machine_(effects.machine_),
      module_(std::move(module)),
      code_(code.with_body()),
      is_direct_(is_direct && code.module->is_project()),
      held_(code_.register_count),
      is_variable_(code_.register_count) {
  for (const ir::Variable& variable : code_.variables) is_variable_[variable.slot] = true;
}

void SkippedCode::bind(ir::Register place, const Value& value) {
  if (value.is(Kind::kCell)) return bind(place, effects_.peek<Cell>(value).content);
  if (!is_followed(value)) return;
  add_new(held_[place], value);
  if (is_direct_ && !is_namespace(value)) effects_.loose_.push_back(value);
}

void SkippedCode::read(ir::Address start, ir::Address end) {
  const std::vector<bool> wanted = reachable_instructions(code_, start, end);
  has_calls_ = code_.kind != ir::Code::Kind::kModule;
  for (ir::Address at = 0; at < wanted.size(); ++at) {
    const Opcode opcode = code_.instructions[at].opcode;
    has_calls_ |= wanted[at] && Opcode::kCall <= opcode && opcode <= Opcode::kRuntime;
  }
  std::vector<bool> is_used_up(held_.size());  // a temporary that has been read
  std::vector<ir::Register> filled;            // the temporaries of this statement
  for (ir::Address at = 0; at < wanted.size(); ++at) {
    if (!wanted[at]) continue;
    const ir::Instruction& instruction = code_.instructions[at];
    if (instruction.starts_statement) {
      for (const ir::Register temporary : std::exchange(filled, {})) held_[temporary].clear();
    }
    const Values given = follow(instruction);
    for (const ir::Operand operand : registers_read_by(code_, instruction))
      is_used_up[operand.index()] = !is_variable_[operand.index()];
    if (instruction.target == ir::kAbsent) continue;
    Values& target = held_[instruction.target];
    // Else two branches may each have filled it.
    if (is_used_up[instruction.target]) target.clear();
    is_used_up[instruction.target] = false;
    if (!is_variable_[instruction.target]) filled.push_back(instruction.target);
    for (const Value& value : given) {
      // A loop may come back to a use of a variable that this pass has left behind.
      if (is_variable_[instruction.target]) use(value);
      add_new(target, value);
    }
  }
}

SkippedCode::Values SkippedCode::follow(const ir::Instruction& instruction) {
  const auto name = [&] { return Name(std::string_view(code_.names[instruction.index])); };
  Values first = held_in(instruction.a);
  switch (instruction.opcode) {
    case Opcode::kLoadGlobal:
      return load_global(name());
    case Opcode::kStoreGlobal:
    case Opcode::kDeleteGlobal:
      if (module_.is_bound()) effects_.assigned_.emplace_back(module_, name());
      for (const Value& value : first) {
        add_new(effects_.new_globals_[{code_.module, name().text()}], value);
        if (value.is(Kind::kModule)) {
          effects_.sources_.push_back(value);
        } else if (is_namespace(value)) {
          effects_.escaped_.push_back(value);
        }
      }
      return {};
    case Opcode::kMove:
    case Opcode::kMakeCell:
    case Opcode::kLoadCell:
      return first;
    case Opcode::kStoreCell:
      for (const Value& value : Values(held_in(instruction.b))) {
        use(value);
        add_new(held_[instruction.a.index()], value);
      }
      return {};
    case Opcode::kGetAttribute:
      if (leads_to_globals(name().text()) && module_.is_bound()) effects_.expose(module_);
      return get_attribute(first, name());
    case Opcode::kSetAttribute:
    case Opcode::kDeleteAttribute:
      (is_self(instruction.a) ? effects_.own_attributes_ : effects_.stored_attributes_)
          .insert(name().text());
      set_attribute(first, name());
      for (const Value& value : held_in(instruction.b)) let_go(value);
      return {};
    case Opcode::kCall:
      return call(instruction);
    case Opcode::kImport:
      return import(absolute(code_.names[instruction.index]));
    case Opcode::kImportFrom:
      if (name() != "*") return get_attribute(first, name());
      for (const Value& source : first) import_all(source);
      return {};
    case Opcode::kMakeFunction:
      make_function(instruction);
      return {};
    case Opcode::kIs:
    case Opcode::kJumpIfBound:
    case Opcode::kJumpIfUnbound:
      return {};
    case Opcode::kSetItem:
    case Opcode::kDeleteItem:
    case Opcode::kInPlace:
      for (const Value& holder : first) effects_.reach(holder, Access::kName);
      break;
    default:
      break;
  }
  const bool keeps_nothing =
      instruction.opcode == Opcode::kRaise || instruction.opcode == Opcode::kMatchException;
  for (const ir::Operand operand : registers_read_by(code_, instruction)) {
    for (const Value& value : held_in(operand)) keeps_nothing ? use(value) : let_go(value);
  }
  return {};
}

void SkippedCode::note_built_in(Name name) {
  const bool is_top_level = code_.kind == ir::Code::Kind::kModule;
  if (module_.is_bound() && (is_among({"exec", "eval", "globals"}, name.text()) ||
                             (is_top_level && is_among({"locals", "vars"}, name.text()))))
    effects_.expose(module_);
}

SkippedCode::Values SkippedCode::load_global(Name name) {
  const auto bound = effects_.new_globals_.find({code_.module, name.text()});
  Values values = bound == effects_.new_globals_.end() ? Values() : bound->second;
  if (const Value* value = module_.is_bound() ? effects_.attribute_of(module_, name) : nullptr) {
    if (!is_namespace(*value)) effects_.reach(*value, Access::kName);
    if (is_followed(*value)) add_new(values, *value);
    return values;
  }
  note_built_in(name);
  // The built-ins that matter stand as their names, as if `builtins` had not been imported.
  if (is_among({"setattr", "delattr", "vars", "__import__", "isinstance", "issubclass", "super"},
               name.text()))
    values.push_back(make_str(fmt::format("builtins.{}", name.text())));
  return values;
}

SkippedCode::Values SkippedCode::get_attribute(const Values& holders, Name name) {
  if (name == "__dict__" && holders.empty() && is_direct_) effects_.opens_any_dict_ = true;
  Values values;
  for (const Value& holder : holders) {
    use(holder);
    if (holder.is(Kind::kStr)) {
      std::ranges::copy(import(fmt::format("{}.{}", constant_name(machine_, holder), name.text())),
                        std::back_inserter(values));
      continue;
    }
    if (!is_namespace(holder)) {
      // The tables of a library are left alone, unless the project changes one itself.
      const bool is_table =
          holder.is(Kind::kList) || holder.is(Kind::kDict) || holder.is(Kind::kSet);
      if (is_table && code_.module->is_project() && !is_reading_method(name.text()))
        effects_.reach(holder, Access::kName);
      continue;
    }
    if (name == "__dict__")
      effects_.reach(holder, holder.is(Kind::kClass) ? Access::kName : Access::kChange);
    if (name == "register") effects_.reach_registry(holder);
    const Value* value = effects_.attribute_of(holder, name);
    if (holder.is(Kind::kModule)) {
      const auto& module = effects_.peek<Module>(holder);
      if (module.name == "sys" && name == "modules") {
        if (module_.is_bound()) effects_.expose(module_);
        if (code_.module->is_project())
          std::ranges::copy(project_modules(machine_), std::back_inserter(effects_.namespaces_));
      }
      if (!value && module.globals.find("__path__")) {
        std::ranges::copy(import(fmt::format("{}.{}", module.name, name.text())),
                          std::back_inserter(values));
      }
    }
    if (!value) continue;
    if (!is_namespace(*value) && effects_.is_of_project(holder))
      effects_.reach(*value, Access::kName);
    if (is_followed(*value)) add_new(values, *value);
  }
  return values;
}

void SkippedCode::set_attribute(const Values& holders, Name name) {
  for (const Value& holder : holders) {
    if (holder.is(Kind::kStr)) {
      effects_.postponed_.emplace(constant_name(machine_, holder), name.text(), true);
    } else if (is_namespace(holder)) {
      effects_.assigned_.emplace_back(holder, name);
    } else if (code_.module->is_project()) {
      effects_.reach(holder, Access::kName);
    }
  }
}

SkippedCode::Values SkippedCode::call(const ir::Instruction& instruction) {
  const Values callees = held_in(instruction.a);
  const std::span<const ir::Operand> arguments = listed_in(instruction);
  const auto calls = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(callees,
                               [&](const Value& it) { return effects_.is_built_in(it, names); });
  };
  for (const Value& callee : callees) {
    use(callee);
    if (is_direct_ && effects_.is_built_in(callee, {"getcontext", "setcontext"}) &&
        callee.is(Kind::kFunction))
      effects_.assigned_.emplace_back(effects_.peek<Function>(callee).module, Name("_current"));
  }
  if (arguments.empty()) return {};
  if (calls({"__import__", "import_module"}) && code_.module->is_project()) {
    const auto* name = arguments[0].is_register()
                           ? nullptr
                           : std::get_if<std::u32string>(&code_.constants[arguments[0].index()]);
    if (name) return import(absolute(encode_utf8(*name)));
    if (is_direct_) effects_.reach_project();
  }
  if (calls({"setattr", "delattr", "vars"})) {
    if (held_in(arguments[0]).empty() && is_direct_ && !is_self(arguments[0]))
      (calls({"vars"}) ? effects_.opens_any_dict_ : effects_.stores_any_attribute_) = true;
    for (const Value& holder : held_in(arguments[0])) {
      if (!holder.is(Kind::kClass) || !calls({"vars"})) effects_.reach(holder, Access::kChange);
    }
  }
  const bool only_tests = calls({"isinstance", "issubclass", "super"});
  const std::size_t positional = arguments.size() - code_.lists[instruction.list].keywords.size();
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    for (const Value& argument : held_in(arguments[at])) {
      only_tests ? use(argument) : let_go(argument);
      if (!is_namespace(argument) || at >= positional) continue;
      for (const Value& callee : callees)
        pass(callee, arguments.size() == 1 ? kOnly : at, argument);
    }
  }
  return {};
}

void SkippedCode::pass(const Value& callee, std::size_t position, const Value& argument) {
  const Function* function =
      callee.is(Kind::kFunction) ? &effects_.peek<Function>(callee) : nullptr;
  if (function && function->routine->is_project()) {
    const ir::Code& code = *function->routine->code;
    const std::size_t place = position == kOnly ? 0 : position;
    if (place < code.parameters.size()) {
      effects_.read_later(
          {function->module, &code, static_cast<ir::Register>(place), argument, is_direct_});
    }
    return;
  }
  // A library that gets nothing but a class may be its decorator.
  const bool may_decorate = (function || callee.is(Kind::kStr)) && position == kOnly &&
                            !effects_.only_reads_arguments(callee);
  if (is_direct_ && (may_decorate || is_unknown(machine_, callee)))
    effects_.reach(argument, Access::kChange);
}

void SkippedCode::make_function(const ir::Instruction& instruction) {
  const ir::Code& child = *code_.children[instruction.index];
  const std::span<const ir::Operand> listed = listed_in(instruction);
  for (const ir::Operand operand : listed) {
    for (const Value& value : held_in(operand)) use(value);
  }
  if (!module_.is_bound()) return;
  // A definition that was skipped is behind an unknown name, which may be called later.
  if (code_.kind == ir::Code::Kind::kModule && child.module->is_project())
    effects_.escaped_.push_back(everypath::make_function(machine_, child, module_, {}));
  if (!has_calls_) return;
  effects_.read_later({module_, &child});
  const std::span<const ir::Operand> cells = listed.last(child.captured_count);
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const auto place = static_cast<ir::Register>(child.parameters.size() + at);
    for (const Value& value : held_in(cells[at])) {
      if (is_namespace(value)) effects_.read_later({module_, &child, place, value});
    }
  }
}

SkippedCode::Values SkippedCode::import(const std::string& name) {
  if (name == "builtins" && module_.is_bound()) effects_.may_patch_builtins_.push_back(module_);
  if (const Value imported = find_imported(machine_, name); imported.is_on_heap()) {
    if (effects_.is_of_project(imported)) effects_.namespaces_.push_back(imported);
    return {imported};
  }
  if (!code_.module->is_project() || name.empty()) return {};
  if (lies_in_project(machine_, name)) {
    for (std::size_t end = 0; end != std::string::npos;) {
      end = name.find('.', end + 1);
      const std::string_view package = std::string_view(name).substr(0, end);
      if (find_imported(machine_, package).is_bound()) continue;
      const std::optional<ModuleFile> file = file_of_module(machine_, package);
      if (!file) break;
      // Its own functions are not followed, so they may do anything that the project's can.
      effects_.reach_project();
      if (file->code) effects_.read_later({Value(), &file->code->top_level});
    }
  }
  return {make_str(name)};
}

void SkippedCode::import_all(const Value& source) {
  if (!module_.is_bound()) return;
  effects_.assigned_.emplace_back(module_, kUnlistedNames);
  if (!code_.module->is_project()) return;
  const auto assign = [&](Name name) {
    if (!name.text().starts_with("__")) effects_.assigned_.emplace_back(module_, name);
  };
  if (source.is(Kind::kModule)) {
    for (const auto& entry : effects_.peek<Module>(source).globals.entries()) {
      if (!entry.name.text().starts_with('_')) assign(entry.name);
    }
    return effects_.sources_.push_back(source);
  }
  if (source.is(Kind::kStr)) {
    const std::optional<ModuleFile> file =
        file_of_module(machine_, constant_name(machine_, source));
    if (!file) return;
    if (file->code && !file->code->is_model() && !may_bind_any_name(file->code->top_level)) {
      for (const std::string& name : file->code->globals) assign(Name(std::string_view(name)));
      return;
    }
  }
  for (const auto& entry : effects_.peek<Module>(module_).globals.entries()) {
    if (entry.value.is_bound() && !entry.name.text().starts_with('_')) assign(entry.name);
  }
}

void SkippedCode::use(const Value& value) {
  if (is_namespace(value) || is_unknown(machine_, value)) effects_.reach(value, Access::kName);
  if (!value.is(Kind::kStr) || !is_direct_) return;
  const std::string name = constant_name(machine_, value);
  const std::size_t dot = name.find_last_of('.');
  if (dot != std::string::npos && lies_in_project(machine_, name))
    effects_.postponed_.emplace(name.substr(0, dot), name.substr(dot + 1), false);
}

void SkippedCode::let_go(const Value& value) {
  use(value);
  if (is_direct_) effects_.loose_.push_back(value);
  if (value.is(Kind::kModule)) effects_.reach(value, Access::kChange);
}

const SkippedCode::Values& SkippedCode::held_in(ir::Operand operand) const {
  static const Values kNothing;
  return !operand.is_absent() && operand.is_register() ? held_[operand.index()] : kNothing;
}

std::span<const ir::Operand> SkippedCode::listed_in(const ir::Instruction& instruction) const {
  if (instruction.list == ir::kAbsent) return {};
  return code_.lists[instruction.list].operands;
}

bool SkippedCode::is_self(ir::Operand operand) const {
  return operand.is_register() && operand.index() == 0 && !code_.parameters.empty() &&
         code_.parameters.front().name == "self";
}

std::string SkippedCode::absolute(const std::string& name) const {
  const std::size_t level = std::min(name.find_first_not_of('.'), name.size());
  if (level == 0) return name;
  const std::string& path = code_.module->path;
  std::string package = module_.is_bound() ? std::string(effects_.peek<Module>(module_).name)
                                           : machine_.loader().module_name(path);
  for (std::size_t up = path.ends_with("__init__.py") ? 1 : 0; up < level; ++up) {
    const std::size_t dot = package.find_last_of('.');
    package.resize(dot == std::string::npos ? 0 : dot);
  }
  const std::string rest = name.substr(level);
  return package.empty() || rest.empty() ? package + rest : fmt::format("{}.{}", package, rest);
}

}  // namespace everypath
