#include "analysis/inputs/mutability.h"

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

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

/// What some code and the functions in it do to attributes.
struct Assignments {
  void scan(const ir::Code& code, bool is_method = false);

  std::set<std::string_view> initial;            // by a constructor, to its own object
  std::set<std::string_view> by_methods;         // by another method, to its own object
  std::set<std::string_view> later;              // all but the initial ones
  std::set<std::string, std::less<>> in_bodies;  // the texts in class bodies, which name the fields
  bool is_dynamic = false;                       // it may assign by a computed name
  bool has_dynamic_constructor = false;
};

void Assignments::scan(const ir::Code& code, bool is_method) {
  const bool is_constructor = code.name == "__init__" || code.name == "__post_init__";
  // A closure puts the object into a cell. This is the register that it was last loaded into.
  ir::Register loaded = ir::kAbsent;
  for (const ir::Instruction& instruction : code.instructions) {
    if (instruction.target == loaded) loaded = ir::kAbsent;
    if (instruction.opcode == ir::Opcode::kLoadCell && instruction.a.index() == 0)
      loaded = instruction.target;
    if (instruction.opcode != ir::Opcode::kSetAttribute &&
        instruction.opcode != ir::Opcode::kDeleteAttribute) {
      continue;
    }
    const std::string_view name = code.names[instruction.index];
    const bool is_own = instruction.a.is_register() && instruction.a.index() == 0;
    (is_constructor && is_own ? initial : later).insert(name);
    const bool may_be_own =
        is_own || (instruction.a.is_register() && instruction.a.index() == loaded);
    if (is_method && may_be_own && !is_constructor) by_methods.insert(name);
  }
  if (std::ranges::any_of(code.names, assigns_by_name))
    (is_constructor ? has_dynamic_constructor : is_dynamic) = true;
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
    if (!defined.is_prelude && defined.body.is_bound())
      bodies.push_back(&machine.read<Function>(defined.body));
  }
  return bodies;
}

const ir::Code& top_level_of(Machine& machine, const Value& module) {
  return *machine.read<Module>(module).top_level->code;
}

Assignments assignments_in(Machine& machine, const Value& type) {
  Assignments found;
  for (const Function* body : written_bodies(machine, type)) found.scan(*body->routine->code);
  return found;
}

/// Those in `module`, and in the modules of the class.
Assignments assignments_around(Machine& machine, const Value& type, const Value& module) {
  Assignments found;
  found.scan(top_level_of(machine, module));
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
         in_class.by_methods.contains(name) || find_in_type(machine, type, Name(name)).is_bound();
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
  const Assignments in_class = assignments_in(machine, type);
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
  const Assignments in_class = assignments_in(machine, type);
  if (in_class.is_dynamic || has_cached_property(machine, type)) return true;
  const auto is_further = [&](std::string_view name) {
    const Value found = find_in_type(machine, type, Name(name));
    const bool is_property =
        found.is_bound() && is_exactly(class_of(machine, found), property_type());
    return !is_property && std::ranges::count(record.names, name) == 0;
  };
  // If what `__post_init__` adds hides nothing, a record fails where that is read.
  const auto hides_a_default = [&](std::string_view name) {
    return is_further(name) && find_in_type(machine, type, Name(name)).is_bound();
  };
  if (std::ranges::any_of(in_class.initial, hides_a_default)) return true;
  if (std::ranges::none_of(in_class.later, is_further)) return false;
  const Assignments anywhere = assignments_around(machine, type, module);
  return std::ranges::any_of(in_class.later, [&](std::string_view name) {
    return is_further(name) && may_belong_to(machine, type, name, in_class, anywhere);
  });
}

}  // namespace everypath
