#include "analysis/inputs/mutability.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/inputs/value_uses.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/type.h"
#include "support/utf8.h"

namespace everypath {
namespace {

bool assigns_by_name(std::string_view name) {
  return name == "setattr" || name == "delattr" || name == "vars" || name == "__dict__" ||
         name == "__setattr__";
}

using Names = std::set<std::string, std::less<>>;

bool looks_up_a_name(ir::Opcode opcode) {
  return opcode == ir::Opcode::kLoadGlobal || opcode == ir::Opcode::kGetAttribute ||
         opcode == ir::Opcode::kSetAttribute || opcode == ir::Opcode::kImportFrom;
}

/// An assignment to an attribute, or its deletion.
struct AttributeWrite {
  ir::Operand object;
  std::string name;
};

/// What the instruction at `at` writes, or the call of `setattr` or `delattr` that starts there.
std::optional<AttributeWrite> named_write_at(const ir::Code& code, ir::Address at) {
  const ir::Instruction& instruction = code.instructions[at];
  if (instruction.opcode == ir::Opcode::kSetAttribute ||
      instruction.opcode == ir::Opcode::kDeleteAttribute) {
    return AttributeWrite{instruction.a, code.names[instruction.index]};
  }
  if (instruction.opcode != ir::Opcode::kLoadGlobal) return std::nullopt;
  const std::string& callee = code.names[instruction.index];
  if (callee != "setattr" && callee != "delattr") return std::nullopt;
  const std::optional<ir::Address> call = only_call_of(code, at);
  if (!call) return std::nullopt;
  const std::vector<ir::Operand>& arguments = code.lists[code.instructions[*call].list].operands;
  const auto name = arguments.size() < 2 ? std::nullopt : constant_text(code, arguments[1]);
  if (!name) return std::nullopt;
  return AttributeWrite{arguments[0], *name};
}

/// Whether the dict from the instruction at `source` is only read, or returned where that is
/// allowed.
bool stays_unwritten(const ir::Code& code, std::optional<ir::Address> source,
                     FunctionRef<bool()> may_return) {
  if (!source) return false;
  const std::optional<std::vector<ir::Address>> readers = readers_of(code, *source);
  return readers && std::ranges::all_of(*readers, [&](ir::Address reader) {
           return code.instructions[reader].opcode == ir::Opcode::kReturn
                      ? may_return()
                      : only_reads_dict(code, *source, reader);
         });
}

/// Whether `code` may write to the dict that a method of that name returns.
bool may_write_to_result(const ir::Code& code, std::string_view method) {
  for (ir::Address at = 0; at < code.instructions.size(); ++at) {
    const ir::Instruction& instruction = code.instructions[at];
    if (instruction.opcode == ir::Opcode::kGetAttribute &&
        code.names[instruction.index] == method &&
        !stays_unwritten(code, only_call_of(code, at), [] { return false; })) {
      return true;
    }
  }
  return std::ranges::any_of(
      code.children, [&](const auto& child) { return may_write_to_result(*child, method); });
}

/// What some code and the functions in it do to attributes.
struct Assignments {
  void scan(const ir::Code& code, bool is_method = false);
  [[nodiscard]] bool is_to_another_class(const ir::Code& method, ir::Operand object) const;
  [[nodiscard]] bool only_reads_namespace(const ir::Code& code, ir::Address at,
                                          bool is_method) const;

  const ir::Code* client = nullptr;  // the top level of the module that takes the input
  Names other_classes;  // assignments to a parameter that is annotated as one are passed over

  Names initial;            // by a constructor, to its own object
  Names by_methods;         // by another method, to its own object
  Names later;              // all but the initial ones
  Names in_bodies;          // the texts in class bodies, which name the fields
  bool is_dynamic = false;  // it may assign by a computed name
  bool has_dynamic_constructor = false;
};

bool Assignments::is_to_another_class(const ir::Code& method, ir::Operand object) const {
  const ir::Register slot = object.index();
  if (!object.is_register() || slot == 0 || slot >= method.parameters.size()) return false;
  std::string annotation = method.parameters[slot].annotation;
  std::erase_if(annotation, [](char letter) { return letter == '"' || letter == '\''; });
  return other_classes.contains(annotation) &&
         std::ranges::count(method.instructions, slot, &ir::Instruction::target) == 0;
}

/// Whether the instruction at `at` starts a `vars(x)` or `x.__dict__` that nothing writes to.
bool Assignments::only_reads_namespace(const ir::Code& code, ir::Address at, bool is_method) const {
  const auto callers_only_read = [&] {
    return is_method && !code.name.starts_with("__") && !code.name.starts_with('<') &&
           !may_write_to_result(code.module->top_level, code.name) &&
           !may_write_to_result(*client, code.name);
  };
  const ir::Instruction& instruction = code.instructions[at];
  const std::string& name = code.names[instruction.index];
  if (instruction.opcode == ir::Opcode::kLoadGlobal && name == "vars")
    return stays_unwritten(code, only_call_of(code, at), callers_only_read);
  return instruction.opcode == ir::Opcode::kGetAttribute && name == "__dict__" &&
         stays_unwritten(code, at, callers_only_read);
}

void Assignments::scan(const ir::Code& code, bool is_method) {
  const bool is_constructor = code.name == "__init__" || code.name == "__post_init__";
  bool& assigns_any_name = is_constructor ? has_dynamic_constructor : is_dynamic;
  // A closure puts the object into a cell. This is the register that it was last loaded into.
  ir::Register loaded = ir::kAbsent;
  for (ir::Address at = 0; at < code.instructions.size(); ++at) {
    const ir::Instruction& instruction = code.instructions[at];
    if (instruction.target == loaded) loaded = ir::kAbsent;
    if (instruction.opcode == ir::Opcode::kLoadCell && instruction.a.index() == 0)
      loaded = instruction.target;
    const std::optional<AttributeWrite> write = named_write_at(code, at);
    if (!write) {
      assigns_any_name |= looks_up_a_name(instruction.opcode) &&
                          assigns_by_name(code.names[instruction.index]) &&
                          !only_reads_namespace(code, at, is_method);
      continue;
    }
    assigns_any_name |= assigns_by_name(write->name);
    if (is_method && is_to_another_class(code, write->object)) continue;
    const bool is_own = write->object.is_register() && write->object.index() == 0;
    (is_constructor && is_own ? initial : later).insert(write->name);
    // The object of a `setattr` is loaded after this instruction, so it may be any.
    const bool may_be_own = is_own || instruction.opcode == ir::Opcode::kLoadGlobal ||
                            (write->object.is_register() && write->object.index() == loaded);
    if (is_method && may_be_own && !is_constructor) by_methods.insert(write->name);
  }
  const bool is_class_body = code.kind == ir::Code::Kind::kClassBody;
  for (const ir::Constant& constant : code.constants) {
    const auto* text = std::get_if<std::u32string>(&constant);
    if (text && is_class_body) in_bodies.insert(encode_utf8(*text));
  }
  for (const auto& child : code.children) scan(*child, is_class_body);
}

/// The functions that ran the bodies of a class and of its ancestors, where the user wrote them.
std::vector<const Function*> written_bodies(Machine& machine, const Value& type) {
  std::vector<const Function*> bodies;
  for (const Value& ancestor : resolution_order(machine, type)) {
    if (!ancestor.is(Kind::kClass)) continue;
    const auto& defined = machine.read<Class>(ancestor);
    if (!defined.is_model() && defined.body.is_bound())
      bodies.push_back(&machine.read<Function>(defined.body));
  }
  return bodies;
}

const ir::Code& top_level_of(Machine& machine, const Value& module) {
  return *machine.read<Module>(module).top_level->code;
}

/// The names in `module` of the plain classes that an instance of `type` is no instance of.
Names classes_apart_from(Machine& machine, const Value& type, const Value& module) {
  Names names;
  for (const auto& [name, value] : machine.read<Module>(module).globals.entries()) {
    if (value.is(Kind::kClass) && !is_tainted(machine, value) &&
        !machine.read<Class>(value).is_model() && class_of(machine, value).is(Kind::kType) &&
        !is_subclass(machine, type, value) && !find_in_type(machine, type, name).is_bound()) {
      names.emplace(name.text());
    }
  }
  return names;
}

Assignments assignments_in(Machine& machine, const Value& type, const Value& module) {
  Assignments found{.client = &top_level_of(machine, module)};
  for (const Function* body : written_bodies(machine, type)) {
    found.other_classes = classes_apart_from(machine, type, body->module);
    found.scan(*body->routine->code);
  }
  return found;
}

/// Those in `module`, and in the modules of the class.
Assignments assignments_around(Machine& machine, const Value& type, const Value& module) {
  Assignments found{.client = &top_level_of(machine, module)};
  found.scan(*found.client);
  for (const Function* body : written_bodies(machine, type))
    found.scan(top_level_of(machine, body->module));
  return found;
}

/// An assignment is taken to be to another class only if the attribute is plainly that class's.
bool may_belong_to(Machine& machine, const Value& type, std::string_view name,
                   const Assignments& in_class, const Assignments& anywhere) {
  const bool has_an_owner = anywhere.initial.contains(name) || anywhere.by_methods.contains(name) ||
                            anywhere.in_bodies.contains(name);
  return !has_an_owner || in_class.has_dynamic_constructor || in_class.initial.contains(name) ||
         in_class.by_methods.contains(name) ||
         find_in_type(machine, type, machine.intern(name)).is_bound();
}

/// Reading one stores an attribute, even in a frozen dataclass.
bool has_cached_property(Machine& machine, const Value& type) {
  const auto is_cached = [&](const Attributes::Entry& entry) {
    return entry.value.is(Kind::kInstance) && !is_tainted(machine, entry.value) &&
           type_name(machine, entry.value) == "cached_property";
  };
  return std::ranges::any_of(resolution_order(machine, type), [&](const Value& ancestor) {
    return ancestor.is(Kind::kClass) &&
           std::ranges::any_of(machine.read<Class>(ancestor).attributes.entries(), is_cached);
  });
}

}  // namespace

bool is_tainted(Machine& machine, const Value& object) {
  return (object.ref() & Step::kPreludeBit) == 0 &&
         machine.heap().at(object.ref()).taint.is_bound();
}

bool may_be_reassigned(Machine& machine, const Value& type, const Value& module) {
  if (has_cached_property(machine, type)) return true;
  const Assignments in_class = assignments_in(machine, type, module);
  const Value frozen = find_in_type(machine, type, "__everypath_frozen__");
  if (same(frozen, Bool(true))) return in_class.is_dynamic;
  // The fields of any other dataclass are there to be assigned.
  if (frozen.is_bound() || !in_class.later.empty()) return true;
  const Assignments anywhere = assignments_around(machine, type, module);
  return anywhere.is_dynamic || std::ranges::any_of(anywhere.later, [&](std::string_view name) {
           return may_belong_to(machine, type, name, in_class, anywhere);
         });
}

bool may_gain_attributes(Machine& machine, const Shape& record, const Value& module) {
  const Value& type = record.value;
  const auto& defined = machine.read<Class>(type);
  if (!defined.is_open && defined.slots.size() <= record.names.size()) return false;
  const Assignments in_class = assignments_in(machine, type, module);
  if (in_class.is_dynamic || has_cached_property(machine, type)) return true;
  const auto is_further = [&](std::string_view name) {
    const Value found = find_in_type(machine, type, machine.intern(name));
    const bool is_property =
        found.is_bound() && is_exactly(class_of(machine, found), property_type());
    return !is_property && std::ranges::count(record.names, name) == 0;
  };
  // If what `__post_init__` adds hides nothing, a record fails where that is read.
  const auto hides_a_default = [&](std::string_view name) {
    return is_further(name) && find_in_type(machine, type, machine.intern(name)).is_bound();
  };
  if (std::ranges::any_of(in_class.initial, hides_a_default)) return true;
  if (std::ranges::none_of(in_class.later, is_further)) return false;
  const Assignments anywhere = assignments_around(machine, type, module);
  return std::ranges::any_of(in_class.later, [&](std::string_view name) {
    return is_further(name) && may_belong_to(machine, type, name, in_class, anywhere);
  });
}

}  // namespace everypath
