#include "machine/importing/effects.h"

#include <algorithm>

#include "ir/liveness.h"
#include "machine/importing/modules.h"
#include "machine/importing/skipped_code.h"
#include "model/memory/library_state.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/type.h"
#include "model/unknown.h"
#include "support/ranges.h"

namespace everypath {
namespace {

using ir::Opcode;

constexpr std::string_view kEscaped = "unknown.escaped";
/// A flat tuple: for each `Postponed`, its three parts and the unknown value.
constexpr std::string_view kPostponed = "unknown.postponed";

/// Where the model of `_abc` keeps them.
constexpr Name kVirtualSubclasses = "__everypath_registered__";

const Attributes& attributes_in(const Object& object) {
  if (const auto* module = dynamic_cast<const Module*>(&object)) return module->globals;
  if (const auto* type = dynamic_cast<const Class*>(&object)) return type->attributes;
  if (const auto* member = dynamic_cast<const Instance*>(&object)) return member->attributes;
  return static_cast<const Function&>(object).attributes;
}

bool may_hold_objects(const Value& value) {
  return value.is_on_heap() || (Kind::kTuple <= value.kind() && value.kind() <= Kind::kAlias);
}

bool rebinds_cells(const ir::Code& code) {
  return std::ranges::any_of(code.instructions,
                             [](const auto& it) { return it.opcode == Opcode::kStoreCell; }) ||
         std::ranges::any_of(code.children,
                             [](const auto& child) { return rebinds_cells(*child); });
}

}  // namespace

bool is_among(std::initializer_list<std::string_view> names, std::string_view name) {
  return contains(names, name);
}

bool is_namespace(const Value& value) {
  return value.is(Kind::kModule) || value.is(Kind::kClass) || value.is(Kind::kFunction);
}

bool leads_to_globals(std::string_view attribute) {
  return is_among({"f_globals", "f_locals", "__globals__"}, attribute);
}

bool is_reading_method(std::string_view name) {
  return is_among({"__contains__", "__getitem__", "copy", "count", "difference", "get", "index",
                   "intersection", "issubset", "issuperset", "items", "keys", "union", "values"},
                  name);
}

void Effects::add_instruction(const Frame& frame) {
  const ir::Instruction& instruction = frame.instruction();
  const Opcode opcode = instruction.opcode;
  const auto name = [&] { return frame.routine->names[instruction.index]; };
  std::vector<Value> operands;
  for (const ir::Operand operand : registers_read_by(frame.code(), instruction))
    operands.push_back(frame.registers[operand.index()]);
  const bool has_first = !instruction.a.is_absent() && instruction.a.is_register();
  const Value first = has_first ? operands.front() : Value();
  const bool is_call = opcode == Opcode::kCall || opcode == Opcode::kCallSpread;
  const bool stores = opcode == Opcode::kSetAttribute || opcode == Opcode::kDeleteAttribute;
  const bool may_insert = opcode == Opcode::kGetItem && first.is(Kind::kInstance) &&
                          attribute_of(peek<Instance>(first).type, "__missing__") != nullptr;
  const bool makes_class =
      opcode == Opcode::kRuntime ||
      (is_call && first.is(Kind::kType) && first.as_type().name() == "type" && operands.size() > 2);
  const bool writes = stores || may_insert || makes_class || opcode == Opcode::kInPlace ||
                      opcode == Opcode::kSetItem || opcode == Opcode::kDeleteItem ||
                      (is_call && !only_reads_arguments(first));

  if (opcode == Opcode::kLoadGlobal && !attribute_of(frame.module, name()))
    SkippedCode(*this, frame.module, frame.code(), true).note_built_in(name());
  if ((opcode == Opcode::kGetAttribute && leads_to_globals(name().text())) ||
      (is_call && is_built_in(first, {"exec", "eval"}) && operands.size() <= 2))
    expose(frame.module);
  if (is_call && frame.routine->is_project() && is_built_in(first, {"__import__", "import_module"}))
    reach_project();
  if (!writes) return add_reading_instruction(frame, operands);

  may_call_back_ = true;
  if (stores && is_namespace(first)) assigned_.emplace_back(first, name());
  if (stores && is_unknown(machine_, first)) stored_attributes_.insert(name().text());
  for (const Value& value : operands) {
    // A class that is called or derived from stays as it is.
    const bool is_used = makes_class || ((is_call || stores) && same(value, first));
    reach(value, is_used ? Access::kName : Access::kChange);
  }
}

/// It changes no operand, but may call one, and give a part of one.
void Effects::add_reading_instruction(const Frame& frame, const std::vector<Value>& operands) {
  const ir::Instruction& instruction = frame.instruction();
  const Opcode opcode = instruction.opcode;
  const bool is_call = opcode == Opcode::kCall || opcode == Opcode::kCallSpread;
  const Value callee = is_call && !operands.empty() ? operands.front() : Value();
  if (is_built_in(callee, {"isinstance", "issubclass", "callable", "id"})) return;
  const bool gives_operand = is_built_in(callee, {"cast", "getattr", "max", "min", "next"});
  const auto add_source = [&](const Value& it) {
    if (may_hold_objects(it)) sources_.push_back(it);
  };
  for (const Value& value : operands) {
    if (is_call || opcode == Opcode::kUnpack || opcode == Opcode::kContains)
      reach(value, Access::kCall);
    if (is_call || opcode == Opcode::kBinary || opcode == Opcode::kCompare)
      reach_special_methods(value);
    if (is_call && value.is(Kind::kMethod)) {
      const auto& [method, self] = std::tie(value.as<Method>().callee, value.as<Method>().self);
      if (!is_reading_method(name_of_callee(method))) reach(self, Access::kName);
    }
    if (opcode == Opcode::kCompare || opcode == Opcode::kContains || same(value, callee)) continue;
    if (gives_operand || !value.is_on_heap()) {
      add_source(value);
    } else if (opcode != Opcode::kGetAttribute || is_unknown(machine_, value)) {
      if (!is_namespace(value)) peek<Object>(value).for_each_value(add_source);
    } else if (const Value* part = attribute_of(value, frame.routine->names[instruction.index])) {
      add_source(*part);
    }
  }
  if (is_built_in(callee, {"print"})) {
    const Value sys = find_imported(machine_, "sys");
    for (const Value& value : operands) {
      const auto is_it = [&](Name stream) {
        const Value* standard = attribute_of(sys, stream);
        return standard && same(*standard, value);
      };
      if (value.is(Kind::kInstance) && attribute_of(peek<Instance>(value).type, "write") &&
          !is_it("stdout") && !is_it("stderr"))
        reach(value, Access::kName);
    }
  }
}

void Effects::add_rest_of(const Frame& frame, ir::Address end) {
  if (frame.purpose == Frame::Purpose::kGenerate) changed_.push_back(frame.subject);
  // What a model holds has come through the call that led to it.
  if (frame.routine->is_model() && frame.purpose != Frame::Purpose::kImport) return;
  // That wrapper changes only its cache, which every later annotation needs.
  if (frame.code().name == "inner" && peek<Module>(frame.module).name == "typing") return;
  if (!frame.is_new) add_instruction(frame);
  may_call_back_ = true;
  SkippedCode rest(*this, frame.module, frame.code(), true);
  const std::vector<bool> live = ir::live_registers(frame.code(), frame.at);
  for (ir::Register at = 0; at < live.size(); ++at) {
    if (!live[at]) continue;
    reach(frame.registers[at], Access::kName);
    rest.bind(at, frame.registers[at]);
    if (is_built_in(frame.registers[at], {"exec", "eval"})) expose(frame.module);
  }
  rest.read(frame.at, end);
}

void Effects::catch_up(Machine& machine, std::string_view key) {
  const std::vector<Value> postponed = recall_all(machine, kPostponed);
  const Value module = postponed.empty() ? Value() : find_imported(machine, key);
  for (std::size_t at = 0; module.is(Kind::kModule) && at < postponed.size(); at += 4) {
    if (constant_name(machine, postponed[at]) != key) continue;
    const Name name = machine.intern(constant_name(machine, postponed[at + 1]));
    Effects effects(machine, postponed[at + 3]);
    if (postponed[at + 2].as_bool().is_true()) {
      effects.assigned_.emplace_back(module, name);
    } else if (const Value* value = effects.attribute_of(module, name)) {
      effects.reach(*value, Access::kName);
    }
    effects.apply();
  }
}

void Effects::apply() {
  if (may_call_back_) {
    for (const Value& value : recall_all(machine_, kEscaped)) reach(value, Access::kName);
  } else {
    std::ranges::copy(recall_all(machine_, kEscaped), std::back_inserter(escaped_));
  }
  settle();
  if (stores_any_attribute_ || opens_any_dict_) {
    reach_loose_namespaces();
    settle();
  }
  assign_by_name();

  std::set<Ref> seen;
  std::erase_if(escaped_, [&](const Value& it) { return !seen.insert(it.ref()).second; });
  if (!escaped_.empty()) remember(machine_, kEscaped, make_tuple(std::move(escaped_)));
  if (!postponed_.empty()) {
    std::vector<Value> all = recall_all(machine_, kPostponed);
    for (const auto& [module, name, is_assigned] : postponed_)
      all.insert(all.end(), {make_str(module), make_str(name), Bool(is_assigned), unknown_});
    remember(machine_, kPostponed, make_tuple(std::move(all)));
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
  if (sources_.empty()) return;
  Value& known_sources = static_cast<Instance&>(heap.edit(unknown_.ref())).payload;
  if (known_sources.is_bound()) sources_.push_back(known_sources);
  known_sources = make_tuple(std::move(sources_));
}

void Effects::settle() {
  while (!waiting_.empty() || !unread_.empty()) {
    machine_.budget().tick();
    if (waiting_.empty()) {
      const Reading reading = std::move(unread_.back());
      unread_.pop_back();
      SkippedCode code(*this, reading.module, *reading.code, reading.is_direct);
      if (reading.bound != ir::kAbsent) code.bind(reading.bound, reading.value);
      code.read();
      continue;
    }
    const auto [value, access] = std::move(waiting_.back());
    waiting_.pop_back();
    if (value.is_on_heap()) {
      visit(value, access);
    } else {
      value.as<Immutable>().for_each_value(
          [&, with = access](const Value& it) { reach(it, with); });
    }
  }
}

void Effects::assign_by_name() {
  // Wrappers copy these all the time, and seldom to a class or a module.
  for (const std::string_view name : {"__doc__", "__module__", "__name__"}) {
    stored_attributes_.erase(name);
    own_attributes_.erase(name);
  }
  for (const Value& holder : namespaces_) {
    const bool may_be_self =
        holder.is(Kind::kInstance) ||
        (holder.is(Kind::kClass) && is_of_project(peek<Class>(holder).metaclass));
    for (const Attributes::Entry& entry : attributes_in(peek<Object>(holder)).entries()) {
      if (stored_attributes_.contains(entry.name.text()) ||
          (may_be_self && own_attributes_.contains(entry.name.text())))
        assigned_.emplace_back(holder, entry.name);
    }
  }
  for (const Value& module : may_patch_builtins_) {
    for (const std::string_view name : stored_attributes_)
      assigned_.emplace_back(module, Name(name));
  }
}

void Effects::reach(const Value& value, Access access) {
  if (!may_hold_objects(value)) return;
  if (value.is_on_heap() &&
      ((value.ref() & Step::kPreludeBit) != 0 || !visited_.emplace(value.ref(), access).second))
    return;
  waiting_.emplace_back(value, value.is(Kind::kAlias) ? Access::kCall : access);
}

void Effects::reach_loose_namespaces() {
  std::set<Ref> seen;
  const auto add = [&](const Value& part) { loose_.push_back(part); };
  while (!loose_.empty()) {
    const Value value = std::move(loose_.back());
    loose_.pop_back();
    if (value.is(Kind::kTuple)) value.as<Immutable>().for_each_value(add);
    if (!value.is_on_heap() || !seen.insert(value.ref()).second) continue;
    if (value.kind() <= Kind::kCursor || is_unknown(machine_, value))
      peek<Object>(value).for_each_value(add);
    // The dict of a class cannot be written to.
    if (is_namespace(value) && (stores_any_attribute_ || !value.is(Kind::kClass)))
      reach(value, Access::kChange);
  }
}

void Effects::reach_globals(const Value& module) {
  if (!is_of_project(module)) return;
  reach(module, Access::kName);
  for (const Attributes::Entry& entry : peek<Module>(module).globals.entries())
    reach(entry.value, Access::kName);
}

void Effects::reach_project() {
  if (std::exchange(has_reached_project_, true)) return;
  for (const Value& module : project_modules(machine_)) reach_globals(module);
}

void Effects::reach_registry(const Value& holder) {
  const Value* method = attribute_of(holder, "register");
  if (holder.is(Kind::kFunction) && method && method->is(Kind::kFunction)) {
    for (const Value& cell : peek<Function>(*method).cells) reach(cell, Access::kName);
  } else if (holder.is(Kind::kClass) && !method && is_of_project(holder) &&
             attribute_of(holder, kVirtualSubclasses)) {
    assigned_.emplace_back(holder, kVirtualSubclasses);
  }
}

/// Those that a built-in or an operator may call: of a class, the ones that make an object or a
/// subclass; of an object, the others.
void Effects::reach_special_methods(const Value& value) {
  const Value type = value.is(Kind::kInstance) ? peek<Instance>(value).type : value;
  if (!type.is(Kind::kClass)) return;
  std::vector<Value> types = peek<Class>(type).ancestors;
  types.push_back(type);
  for (const Value& each : types) {
    if (!each.is(Kind::kClass) || !is_of_project(each)) continue;
    for (const auto& [name, member] : peek<Class>(each).attributes.entries()) {
      const bool constructs =
          is_among({"__init__", "__init_subclass__", "__new__", "__post_init__"}, name.text());
      if (name.text().starts_with("__") && constructs == value.is(Kind::kClass) &&
          (constructs || member.is(Kind::kFunction)))
        reach(member, Access::kCall);
    }
  }
}

void Effects::visit(const Value& object, Access access) {
  if (object.is(Kind::kFunction)) return visit_function(object, access);
  if (is_namespace(object)) {
    if (access == Access::kCall || !is_of_project(object)) return;
    namespaces_.push_back(object);
    escaped_.push_back(object);
    if (object.is(Kind::kClass)) return visit_class(object, access);
    if (access == Access::kChange) expose(object);
    return;
  }
  const auto& content = peek<Object>(object);
  if (belongs_to_imports(machine_, object) || (object.is(Kind::kInstance) && is_constant(object)))
    return;
  if (const auto* generator = dynamic_cast<const Generator*>(&content)) {
    changed_.push_back(object);
    if (const Frame* frame = suspended_frame(*generator)) add_rest_of(*frame);
    return;
  }
  const Value type = object.is(Kind::kInstance) ? peek<Instance>(object).type : Value();
  if (attribute_of(type, "_member_map_")) {
    // A member of an enum stays what it is.
    if (access == Access::kCall || !is_of_project(type)) return;
    namespaces_.push_back(object);
    reach(type, Access::kName);
    if (const Value* value = attribute_of(object, "_value_")) reach(*value, Access::kName);
    return;
  }
  if (is_unknown(machine_, object) && peek<Instance>(object).payload.is_bound()) {
    peek<Instance>(object).payload.as<Immutable>().for_each_value([&](const Value& source) {
      if (source.is(Kind::kModule) && access != Access::kCall) reach_globals(source);
    });
  }
  const bool is_iterator = object.is(Kind::kCursor) ||
                           (type.is(Kind::kClass) && peek<Class>(type).attributes.find("__next__"));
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
  read_later({function.module, &code});
  if (!function.cells.empty() && rebinds_cells(code))
    changed_.insert(changed_.end(), function.cells.begin(), function.cells.end());
  for (std::size_t at = 0; at < function.cells.size(); ++at) {
    const Value& content = peek<Cell>(function.cells[at]).content;
    const auto place = static_cast<ir::Register>(code.parameters.size() + at);
    if (content.is(Kind::kModule)) read_later({function.module, &code, place, content});
  }
  function.for_each_value([&](const Value& held) {
    if (!same(held, function.module)) reach(held, Access::kName);
  });
}

void Effects::visit_class(const Value& object, Access access) {
  const auto& type = peek<Class>(object);
  const bool is_enum = type.attributes.find("_member_map_") != nullptr;
  if (access == Access::kChange && !is_enum) changed_.push_back(object);
  for (const Value& ancestor : type.ancestors) reach(ancestor, Access::kName);
  reach(type.metaclass, Access::kName);
  for (const auto& [name, member] : type.attributes.entries()) {
    const bool is_method =
        member.is(Kind::kFunction) ||
        (member.is(Kind::kInstance) && peek<Instance>(member).type.is(Kind::kType));
    // What Python and its libraries note in a class, such as `__slots__`, nobody changes unless
    // the code names it.
    const bool is_noted = is_enum || name.text().starts_with("__") || name == "_abc_impl";
    if (!is_noted || is_method) reach(member, Access::kName);
    const Value* wrapped = is_method ? attribute_of(member, "__func__") : nullptr;
    if (!wrapped || !wrapped->is(Kind::kFunction) || name.text().starts_with("__")) continue;
    const auto& function = peek<Function>(*wrapped);
    const ir::Code& code = *function.routine->code;
    if (function.routine->is_project() && !code.parameters.empty() &&
        code.parameters.front().name == "cls")
      read_later({function.module, &code, 0, object});
  }
}

void Effects::read_later(Reading reading) {
  const Ref bound = reading.value.is_bound() ? reading.value.ref() : 0;
  if (read_.emplace(reading.code, reading.bound, bound, reading.is_direct).second)
    unread_.push_back(std::move(reading));
}

/// Code that gets hold of a namespace can do anything to any name in it.
void Effects::expose(const Value& module) {
  assigned_.emplace_back(module, kUnlistedNames);
  if (!is_of_project(module)) return;
  for (const auto& [name, value] : peek<Module>(module).globals.entries()) {
    const bool serves_imports =
        is_among({"__all__", "__annotations__", "__builtins__", "__dir__", "__doc__", "__file__",
                  "__getattr__", "__loader__", "__name__", "__package__", "__path__", "__spec__"},
                 name.text());
    if (!value.is_bound() || serves_imports) continue;
    assigned_.emplace_back(module, name);
    reach(value, Access::kName);
  }
}

std::string Effects::name_of_callee(const Value& callee) const {
  if (callee.is(Kind::kNative)) return std::string(callee.as_native().name.text());
  if (callee.is(Kind::kMember)) return std::string(callee.as<Member>().name.text());
  if (callee.is(Kind::kFunction) && peek<Function>(callee).routine->is_model())
    return std::string(peek<Function>(callee).name);
  if (!callee.is(Kind::kStr) || !constant_text(callee)) return "";
  const std::string dotted = constant_name(machine_, callee);
  return dotted.starts_with("builtins.") || dotted.starts_with("importlib.")
             ? dotted.substr(dotted.find('.') + 1)
             : "";
}

bool Effects::is_built_in(const Value& callee,
                          std::initializer_list<std::string_view> names) const {
  return is_among(names, name_of_callee(callee));
}

bool Effects::only_reads_arguments(const Value& callee) const {
  if (is_built_in(callee, {"setattr", "delattr", "exec", "eval"})) return false;
  if (callee.is(Kind::kType)) return true;
  if (callee.is(Kind::kStr)) return !name_of_callee(callee).empty();
  if (callee.is(Kind::kNative))
    return !callee.as_native().owner && !callee.as_native().name.text().ends_with("attr");
  if (callee.is(Kind::kMethod)) return callee.as<Method>().self.kind() <= Kind::kTuple;
  if (!callee.is(Kind::kFunction)) return false;
  const std::string_view module = peek<Module>(peek<Function>(callee).module).name;
  return module == "typing" || module.starts_with("functions.");
}

bool Effects::is_of_project(const Value& holder) const {
  if (holder.is(Kind::kFunction)) return peek<Function>(holder).routine->is_project();
  if (holder.is(Kind::kModule)) {
    const auto& module = peek<Module>(holder);
    // One that comes from `types.ModuleType` has no code of a library to keep it in order.
    const bool is_made =
        !module.top_level && !module.is_model() && !module.globals.find("__path__");
    return is_made || module.provenance == Provenance::kProject;
  }
  return holder.is(Kind::kClass) && peek<Class>(holder).provenance == Provenance::kProject;
}

/// Whether no use of its public interface changes what other code sees of it.
bool Effects::is_constant(const Value& instance) const {
  const Value& type = peek<Instance>(instance).type;
  if (!type.is(Kind::kClass)) return false;
  const auto& defined = peek<Class>(type);
  const Value* module = defined.attributes.find("__module__");
  return defined.provenance != Provenance::kProject && defined.name != "Context" && module &&
         module->is(Kind::kStr) &&
         is_among({"datetime", "decimal", "fractions", "logging", "os", "pathlib", "re", "typing",
                   "uuid"},
                  constant_name(machine_, *module));
}

const Value* Effects::attribute_of(const Value& holder, Name name) const {
  if (!is_namespace(holder) && !holder.is(Kind::kInstance)) return nullptr;
  const Value* own = attributes_in(peek<Object>(holder)).find(name);
  if (own || !holder.is(Kind::kClass)) return own;
  for (const Value& ancestor : peek<Class>(holder).ancestors) {
    if (!ancestor.is(Kind::kClass)) continue;
    if (const Value* inherited = peek<Class>(ancestor).attributes.find(name)) return inherited;
  }
  return nullptr;
}

}  // namespace everypath
