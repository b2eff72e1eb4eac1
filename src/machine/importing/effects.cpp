#include "machine/importing/effects.h"

#include <algorithm>
#include <array>

#include "ir/flow.h"
#include "ir/liveness.h"
#include "machine/calls/calls.h"
#include "machine/importing/imports.h"
#include "machine/importing/modules.h"
#include "model/memory/library_state.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/type.h"
#include "model/unknown.h"

namespace everypath {
namespace {

using ir::Opcode;

constexpr std::string_view kEscaped = "unknown.functions";

bool is_among(std::initializer_list<std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool leads_to_globals(std::string_view attribute) {
  return is_among({"f_globals", "f_locals", "__globals__"}, attribute);
}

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

std::vector<ir::Operand> operands_of(const ir::Code& code, const ir::Instruction& instruction) {
  std::vector<ir::Operand> operands{instruction.a, instruction.b, instruction.c};
  if (instruction.list != ir::kAbsent) {
    const std::vector<ir::Operand>& listed = code.lists[instruction.list].operands;
    operands.insert(operands.end(), listed.begin(), listed.end());
  }
  std::erase_if(operands, [](ir::Operand it) { return it.is_absent() || !it.is_register(); });
  return operands;
}

const Attributes& attributes_in(const Object& object) {
  if (const auto* module = dynamic_cast<const Module*>(&object)) return module->globals;
  if (const auto* type = dynamic_cast<const Class*>(&object)) return type->attributes;
  return static_cast<const Function&>(object).attributes;
}

}  // namespace

/// Unlike `Step::read`, it reads an object that is unknown already.
template <typename T>
const T& Effects::peek(const Value& object) const {
  if ((object.ref() & Step::kPreludeBit) != 0) return machine_.read<T>(object);
  return static_cast<const T&>(machine_.heap().at(object.ref()));
}

void Effects::add_instruction(const Frame& frame) {
  const ir::Instruction& instruction = frame.instruction();
  const Opcode opcode = instruction.opcode;
  const auto value_in = [&](ir::Operand operand) {
    return !operand.is_absent() && operand.is_register() ? frame.registers[operand.index()]
                                                         : Value();
  };
  const Value first = value_in(instruction.a);
  const bool is_call = opcode == Opcode::kCall || opcode == Opcode::kCallSpread;
  const bool stores = opcode == Opcode::kSetAttribute || opcode == Opcode::kDeleteAttribute;
  const bool writes = stores || opcode == Opcode::kInPlace || opcode == Opcode::kSetItem ||
                      opcode == Opcode::kDeleteItem || opcode == Opcode::kRuntime ||
                      (is_call && !only_reads_arguments(first));
  // These built-ins act on the namespace of their caller.
  if (opcode == Opcode::kLoadGlobal) scan_global(frame.module, frame.code(), frame.at);
  if (opcode == Opcode::kGetAttribute && leads_to_globals(frame.code().names[instruction.index]))
    expose(frame.module);
  if (is_call && runs_text(first) && operands_of(frame.code(), instruction).size() <= 2)
    expose(frame.module);
  if (!writes && !is_call && opcode != Opcode::kUnpack && opcode != Opcode::kContains) return;
  may_call_back_ = writes;
  if (stores && (first.is(Kind::kModule) || first.is(Kind::kClass) || first.is(Kind::kFunction)))
    assigned_.emplace_back(first, frame.routine->names[instruction.index]);

  for (const ir::Operand operand : operands_of(frame.code(), instruction)) {
    const Value value = value_in(operand);
    // A class that is called or derived from stays as it is.
    const bool is_used = opcode == Opcode::kRuntime || ((is_call || stores) && same(value, first));
    reach(value, !writes ? Access::kCall : is_used ? Access::kName : Access::kChange);
  }
}

void Effects::add_rest_of(const Frame& frame, ir::Address end) {
  if (frame.purpose == Frame::Purpose::kGenerate) changed_.push_back(frame.subject);
  // What a model holds has come through the call that led to it.
  if (frame.routine->is_model() && frame.purpose != Frame::Purpose::kImport) return;
  const ir::Code& code = frame.code();
  if (!frame.is_new) add_instruction(frame);
  may_call_back_ = true;
  const std::vector<bool> live = ir::live_registers(code, frame.at);
  for (std::size_t at = 0; at < live.size(); ++at) {
    if (!live[at]) continue;
    reach(frame.registers[at], Access::kName);
    if (runs_text(frame.registers[at])) expose(frame.module);
  }
  scan(frame.module, code, reachable_instructions(code, frame.at, end));
}

void Effects::apply() {
  const Value escaped_before = recall(machine_, kEscaped);
  if (may_call_back_) reach(escaped_before, Access::kName);
  while (!waiting_.empty()) {
    const auto [value, access] = std::move(waiting_.back());
    waiting_.pop_back();
    if (value.is_on_heap()) {
      visit(value, access);
    } else {
      value.as<Immutable>().for_each_value(
          [&, with = access](const Value& it) { reach(it, with); });
    }
  }
  if (may_call_back_) remember(machine_, kEscaped, make_tuple(std::move(escaped_)));

  for (const Value& holder : namespaces_) {
    for (const Attributes::Entry& entry : attributes_in(peek<Object>(holder)).entries()) {
      if (stored_attributes_.contains(entry.name.text()))
        assigned_.emplace_back(holder, entry.name);
    }
  }
  for (const Value& module : may_patch_builtins_) {
    for (const std::string_view name : stored_attributes_)
      assigned_.emplace_back(module, Name(name));
  }
  Heap& heap = machine_.heap();
  for (const auto& [holder, name] : assigned_) {
    if ((holder.ref() & Step::kPreludeBit) != 0) continue;
    // NOLINTNEXTLINE(*-const-cast): the heap has just handed the object out for editing
    const_cast<Attributes&>(attributes_in(heap.edit(holder.ref()))).set(name, unknown_);
    if (holder.is(Kind::kFunction) && name.text().starts_with("__") && name != "__doc__")
      changed_.push_back(holder);
  }
  const Value reason = peek<Object>(unknown_).taint;
  for (const Value& object : changed_) heap.edit(object.ref()).taint = reason;
}

void Effects::reach(const Value& value, Access access) {
  if (value.is_on_heap()) {
    if ((value.ref() & Step::kPreludeBit) != 0 || !visited_.emplace(value.ref(), access).second)
      return;
  } else if (value.kind() < Kind::kTuple || value.kind() > Kind::kAlias) {
    return;
  }
  waiting_.emplace_back(value, value.is(Kind::kAlias) ? Access::kCall : access);
}

void Effects::visit(const Value& object, Access access) {
  const auto& content = peek<Object>(object);
  if (object.is(Kind::kFunction)) return visit_function(object, access);
  if (object.is(Kind::kClass) || object.is(Kind::kModule)) return visit_namespace(object, access);
  if (belongs_to_imports(machine_, object) || (object.is(Kind::kInstance) && is_constant(object)))
    return;
  if (const auto* generator = dynamic_cast<const Generator*>(&content)) {
    changed_.push_back(object);
    if (generator->suspension)
      add_rest_of(*static_cast<const SuspendedFrame&>(*generator->suspension).frame);
    return;
  }
  const Value type = object.is(Kind::kInstance) ? peek<Instance>(object).type : Value();
  const bool is_iterator =
      object.is(Kind::kCursor) ||
      (type.is(Kind::kClass) && peek<Class>(type).attributes.find("__next__") != nullptr);
  const bool may_change = access != Access::kCall && !object.is(Kind::kFrozenSet) &&
                          !object.is(Kind::kCell) && !type.is(Kind::kType);
  if ((is_iterator || may_change) && !content.taint.is_bound()) changed_.push_back(object);
  // A view of a module's globals is the only data of the engine's own that holds a module.
  const bool is_view = type.is(Kind::kClass) && (type.ref() & Step::kPreludeBit) != 0;
  content.for_each_value([&](const Value& held) {
    const bool is_exposed = is_view && held.is(Kind::kModule) && access != Access::kCall;
    reach(held, is_exposed ? Access::kChange : std::min(access, Access::kName));
  });
}

void Effects::visit_function(const Value& object, Access access) {
  const auto& function = peek<Function>(object);
  if (!function.routine->is_project()) {
    // A library's wrapper leads to what it wraps.
    for (const Value& cell : function.cells) reach(cell, Access::kCall);
    return;
  }
  if (access != Access::kCall) escaped_.push_back(object);
  namespaces_.push_back(object);
  for (const Attributes::Entry& entry : function.attributes.entries()) {
    if (access == Access::kChange && !entry.name.text().starts_with("__"))
      assigned_.emplace_back(object, entry.name);
  }
  const ir::Code& code = *function.routine->code;
  scan_whole(function.module, code);
  const bool rebinds = std::ranges::any_of(code.instructions, [](const ir::Instruction& each) {
    return each.opcode == Opcode::kStoreCell;
  });
  if (rebinds) changed_.insert(changed_.end(), function.cells.begin(), function.cells.end());
  function.for_each_value([&](const Value& held) {
    if (!same(held, function.module)) reach(held, Access::kName);
  });
}

void Effects::visit_namespace(const Value& object, Access access) {
  const bool is_module = object.is(Kind::kModule);
  const Provenance provenance =
      is_module ? peek<Module>(object).provenance : peek<Class>(object).provenance;
  if (provenance != Provenance::kProject || access == Access::kCall) return;
  namespaces_.push_back(object);
  if (is_module) {
    if (access == Access::kChange) expose(object);
    return;
  }
  const auto& type = peek<Class>(object);
  if (type.attributes.find("_member_map_")) return;
  if (access == Access::kChange) changed_.push_back(object);
  for (const Value& ancestor : type.ancestors) reach(ancestor, Access::kName);
  for (const Attributes::Entry& entry : type.attributes.entries()) {
    // What Python and its libraries note in a class, such as `__slots__`, nobody changes.
    const bool is_noted = entry.name.text().starts_with("__") || entry.name == "_abc_impl";
    if (!is_noted || entry.value.is(Kind::kFunction)) reach(entry.value, Access::kName);
  }
}

/// A definition that was skipped is behind an unknown name, which may be called later.
void Effects::keep(const Value& module, const ir::Code& code) {
  if (code.module->is_project()) escaped_.push_back(make_function(machine_, code, module, {}));
}

void Effects::scan_whole(const Value& module, const ir::Code& code) {
  if (scanned_.insert(&code).second)
    scan(module, code, std::vector<bool>(code.with_body().instructions.size(), true));
}

void Effects::scan(const Value& module, const ir::Code& code, const std::vector<bool>& wanted) {
  bool has_calls = code.kind != ir::Code::Kind::kModule;
  for (ir::Address at = 0; at < wanted.size(); ++at) {
    const Opcode opcode = code.instructions[at].opcode;
    has_calls |= wanted[at] && Opcode::kCall <= opcode && opcode <= Opcode::kRuntime;
  }
  for (ir::Address at = 0; at < wanted.size(); ++at) {
    if (!wanted[at]) continue;
    const ir::Instruction& instruction = code.instructions[at];
    const auto name = [&] { return Name(std::string_view(code.names[instruction.index])); };
    switch (instruction.opcode) {
      case Opcode::kLoadGlobal:
        scan_global(module, code, at);
        break;
      case Opcode::kStoreGlobal:
      case Opcode::kDeleteGlobal:
        assigned_.emplace_back(module, name());
        break;
      case Opcode::kSetAttribute:
      case Opcode::kDeleteAttribute:
        stored_attributes_.insert(name().text());
        break;
      case Opcode::kGetAttribute:
        if (leads_to_globals(name().text())) expose(module);
        break;
      case Opcode::kImportFrom:
        if (name() == "*") assigned_.emplace_back(module, kUnlistedNames);
        break;
      case Opcode::kImport:
        if (name() == "builtins") may_patch_builtins_.push_back(module);
        if (const Value imported = find_imported(machine_, name().text());
            imported.is(Kind::kModule))
          namespaces_.push_back(imported);
        if (!may_run_project_code(machine_, module, name().text())) break;
        for (const Value& other : project_modules(machine_)) {
          peek<Module>(other).for_each_value([&](const Value& it) { reach(it, Access::kName); });
        }
        break;
      case Opcode::kMakeFunction:
        if (code.kind == ir::Code::Kind::kModule) keep(module, *code.children[instruction.index]);
        if (has_calls) scan_whole(module, *code.children[instruction.index]);
        break;
      default:
        break;
    }
  }
}

/// Follows `a.b.c` through modules and classes, since the code gets at nothing else in them.
void Effects::scan_global(const Value& module, const ir::Code& code, ir::Address at) {
  const auto name_at = [&](ir::Address address) {
    return Name(std::string_view(code.names[code.instructions[address].index]));
  };
  const auto uses = [&](const ir::Instruction& next, ir::Register held) {
    return !next.a.is_absent() && next.a.is_register() && next.a.index() == held;
  };
  const Value* value = peek<Module>(module).globals.find(name_at(at));
  if (!value) {
    const bool is_top_level = code.kind == ir::Code::Kind::kModule;
    if (is_among({"exec", "eval", "globals"}, name_at(at).text()) ||
        (is_top_level && is_among({"locals", "vars"}, name_at(at).text())))
      expose(module);
    return;
  }
  while (value->is(Kind::kModule) || value->is(Kind::kClass) || value->is(Kind::kFunction)) {
    const ir::Instruction& next = code.instructions[at + 1];
    if (!uses(next, code.instructions[at].target)) break;
    ++at;
    if (next.opcode == Opcode::kSetAttribute || next.opcode == Opcode::kDeleteAttribute) {
      assigned_.emplace_back(*value, name_at(at));
      return;
    }
    if (next.opcode != Opcode::kGetAttribute || !value->is(Kind::kModule)) break;
    const auto& inner = peek<Module>(*value);
    if (inner.name == "sys" && name_at(at) == "modules") expose(module);
    value = inner.provenance == Provenance::kProject ||
                    code.instructions[at + 1].opcode == Opcode::kSetItem
                ? inner.globals.find(name_at(at))
                : nullptr;
    if (!value) return;
  }
  reach(*value, value->is(Kind::kModule) ? Access::kChange : Access::kName);
}

/// Code that gets hold of a namespace can do anything to any name in it.
void Effects::expose(const Value& module) {
  assigned_.emplace_back(module, kUnlistedNames);
  const auto& exposed = peek<Module>(module);
  if (exposed.provenance != Provenance::kProject) return;
  for (const Attributes::Entry& entry : exposed.globals.entries()) {
    if (!entry.value.is_bound() || entry.name.text().starts_with("__")) continue;
    assigned_.emplace_back(module, entry.name);
    reach(entry.value, Access::kName);
  }
}

bool Effects::runs_text(const Value& callee) const {
  if (callee.is(Kind::kNative)) return is_among({"exec", "eval"}, callee.as_native().name.text());
  return callee.is(Kind::kFunction) && peek<Function>(callee).routine->is_model() &&
         is_among({"exec", "eval"}, peek<Function>(callee).name);
}

bool Effects::only_reads_arguments(const Value& callee) const {
  if (callee.is(Kind::kType)) return true;
  if (callee.is(Kind::kNative))
    return !callee.as_native().owner && !callee.as_native().name.text().ends_with("attr");
  if (callee.is(Kind::kMethod)) return callee.as<Method>().self.kind() <= Kind::kTuple;
  if (!callee.is(Kind::kFunction)) return false;
  const auto& function = peek<Function>(callee);
  const std::string_view module = peek<Module>(function.module).name;
  return module == "typing" || (module.starts_with("functions.") &&
                                !is_among({"setattr", "delattr", "exec", "eval"}, function.name));
}

/// Whether no use of its public interface changes what other code sees of it.
bool Effects::is_constant(const Value& instance) const {
  const Value& type = peek<Instance>(instance).type;
  if (!type.is(Kind::kClass)) return false;
  const auto& defined = peek<Class>(type);
  if (defined.attributes.find("_member_map_")) return true;
  const Value* module = defined.attributes.find("__module__");
  return defined.provenance != Provenance::kProject && module && module->is(Kind::kStr) &&
         is_among({"datetime", "decimal", "fractions", "logging", "os", "pathlib", "re", "typing",
                   "uuid"},
                  constant_name(machine_, *module));
}

}  // namespace everypath
