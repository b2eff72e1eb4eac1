#include "analysis/inputs/effects/project_code.h"

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/inputs/effects/library_effects.h"
#include "machine/importing/modules.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/namespaces.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/type.h"
#include "support/ranges.h"

namespace everypath {
namespace {

constexpr unsigned kMostWrappers = 8;

void add_functions_in(Machine& machine, const Value& member, unsigned depth,
                      std::vector<Value>& found) {
  const bool may_hold_one = member.is(Kind::kFunction) || member.is(Kind::kInstance);
  if (!may_hold_one || !is_intact(machine, member) || depth > kMostWrappers) return;
  if (member.is(Kind::kFunction) && !machine.read<Function>(member).routine->is_model() &&
      std::ranges::none_of(found, [&](const Value& known) { return same(known, member); })) {
    found.push_back(member);
  }
  static constexpr std::array<Name, 7> kHolders{"__wrapped__", "__func__", "fget",    "fset",
                                                "fdel",        "func",     "callback"};
  for (const Name name : kHolders) {
    const Value inner = find_own_attribute(machine, member, name);
    add_functions_in(machine, inner, depth + 1, found);
  }
}

bool mentions_name(const ir::Code& code, std::string_view name) {
  return contains(code.names, name) || std::ranges::any_of(code.children, [&](const auto& child) {
           return mentions_name(*child, name);
         });
}

const std::vector<Value>& values_named(const std::map<std::string_view, std::vector<Value>>& table,
                                       std::string_view name) {
  static const std::vector<Value> kNothing;
  const auto found = table.find(name);
  return found == table.end() ? kNothing : found->second;
}

bool is_project_class(Machine& machine, const Value& type) {
  return type.is(Kind::kClass) && is_intact(machine, type) &&
         machine.read<Class>(type).provenance == Provenance::kProject;
}

Membership::Role role_of(Machine& machine, Name name, const Value& member, const Value& function) {
  using enum Membership::Role;
  if (name == "__new__" || name == "__init_subclass__") return kClassMethod;
  if (!member.is(Kind::kInstance) || !is_wholly_intact(machine, member)) return kMethod;
  const std::string kind = type_name(machine, member);
  if (kind == "classmethod") return kClassMethod;
  if (kind == "staticmethod") return kStatic;
  const bool writes = same(function, find_own_attribute(machine, member, "fset")) ||
                      same(function, find_own_attribute(machine, member, "fdel"));
  return kind.ends_with("property") && !writes ? kGetter : kMethod;
}

/// Goes through data, and from a function to what it has captured or was given as an attribute.
class CodeFinder {
 public:
  explicit CodeFinder(Machine& machine) : machine_(machine) {}

  HeldCode find(const Value& root) && {
    for (wait_for(root); !waiting_.empty();) {
      const Value value = std::move(waiting_.back());
      waiting_.pop_back();
      visit(value);
    }
    return std::move(found_);
  }

 private:
  void wait_for(const Value& value) {
    if (value.is_on_heap() ? (value.ref() & Step::kPreludeBit) == 0 && is_intact(machine_, value) &&
                                 seen_.insert(value.ref()).second
                           : value.is(Kind::kType) || value.is(Kind::kTuple) ||
                                 value.is(Kind::kMethod) || value.is(Kind::kAlias))
      waiting_.push_back(value);
  }

  void visit(const Value& value) {
    const auto wait = [this](const Value& inner) { wait_for(inner); };
    if (is_type(value)) return add_once(found_.types, value);
    if (!value.is_on_heap()) return value.as<Immutable>().for_each_value(wait);
    if (value.is(Kind::kFunction)) {
      const auto& function = machine_.read<Function>(value);
      if (function.routine->is_project()) found_.functions.push_back(value);
      std::ranges::for_each(function.cells, wait);
      function.attributes.for_each_value(wait);
    } else if (value.is(Kind::kInstance)) {
      const auto& instance = machine_.read<Instance>(value);
      if (is_project_class(machine_, instance.type)) add_once(found_.classes, instance.type);
      instance.attributes.for_each_value(wait);
      wait(instance.payload);
    } else if (!value.is(Kind::kModule)) {
      machine_.heap().at(value.ref()).for_each_value(wait);
    }
  }

  Machine& machine_;
  std::vector<Value> waiting_;
  std::set<Ref> seen_;
  HeldCode found_;
};

}  // namespace

bool is_intact(Machine& machine, const Value& value) {
  return !value.is_on_heap() || (value.ref() & Step::kPreludeBit) != 0 ||
         !machine.heap().at(value.ref()).taint.is_bound();
}

std::vector<Value> functions_in(Machine& machine, const Value& member) {
  std::vector<Value> found;
  add_functions_in(machine, member, 0, found);
  return found;
}

bool reads_parameter(const ir::Code& code, std::size_t position) {
  const auto is_it = [&](ir::Operand operand) {
    return !operand.is_absent() && operand.is_register() && operand.index() == position;
  };
  const auto looks_at_the_frame = [](const std::string& name) {
    return name == "locals" || name == "vars" || name == "super" || name == "eval";
  };
  return std::ranges::any_of(code.with_body().names, looks_at_the_frame) ||
         std::ranges::any_of(code.instructions, [&](const ir::Instruction& each) {
           return is_it(each.a) || is_it(each.b) || is_it(each.c) ||
                  (each.list != ir::kAbsent &&
                   std::ranges::any_of(code.lists[each.list].operands, is_it));
         });
}

bool is_wholly_intact(Machine& machine, const Value& value) {
  if (!is_intact(machine, value)) return false;
  if (value.is(Kind::kInstance)) return is_wholly_intact(machine, class_of(machine, value));
  return !value.is(Kind::kClass) ||
         std::ranges::all_of(machine.read<Class>(value).ancestors,
                             [&](const Value& ancestor) { return is_intact(machine, ancestor); });
}

Value find_if_intact(Machine& machine, const Value& type, Name name) {
  return is_wholly_intact(machine, type) ? find_in_type(machine, type, name) : Value();
}

bool holds_state(Machine& machine, const Value& value) {
  if (value.is(Kind::kTuple)) {
    const std::vector<Value>* items = items_of(machine, value).items();
    return items && std::ranges::any_of(*items, [&](const Value& item) {
             return !item.is(Kind::kClass) && holds_state(machine, item);
           });
  }
  if (!value.is_on_heap() || !is_intact(machine, value)) return false;
  if (value.is(Kind::kClass)) return is_project_class(machine, value);
  if (!value.is(Kind::kInstance))
    return !value.is(Kind::kFunction) && !value.is(Kind::kModule) && !value.is(Kind::kFrozenSet);
  const Value type = class_of(machine, value);
  return is_intact(machine, type) &&
         (is_project_class(machine, type) || !class_name(machine, type).ends_with("Logger"));
}

void add_once(std::vector<Value>& values, const Value& value) {
  if (std::ranges::none_of(values, [&](const Value& known) { return same(known, value); }))
    values.push_back(value);
}

ProjectCode::ProjectCode(Machine& machine) {
  std::set<Ref> seen;
  for (const Value& module : project_modules(machine)) {
    if (!is_intact(machine, module)) continue;
    for (const auto& [name, value] : machine.read<Module>(module).globals.entries()) {
      if (value.is(Kind::kFunction) && !name.text().starts_with('_')) public_.insert(value.ref());
      index(machine, value, seen);
    }
  }
  std::erase_if(all_functions_, [&](const Value& each) { return !all_.insert(each.ref()).second; });
}

void ProjectCode::index(Machine& machine, const Value& value, std::set<Ref>& seen) {
  if (!is_intact(machine, value) || (value.is_on_heap() && !seen.insert(value.ref()).second))
    return;
  if (is_project_class(machine, value)) return index_class(machine, value, seen);
  for (const Value& function : functions_in(machine, value)) {
    if (machine.read<Function>(function).routine->is_project()) functions_.push_back(function);
  }
  const std::vector<Value>& held = code_in(machine, value).functions;
  all_functions_.insert(all_functions_.end(), held.begin(), held.end());
}

void ProjectCode::index_class(Machine& machine, const Value& type, std::set<Ref>& seen) {
  const auto& defined = machine.read<Class>(type);
  classes_.push_back(type);
  classes_by_name_[keep(defined.name)].push_back(type);
  if (same(find_own(machine, type, "_is_protocol"), Bool(true))) protocols_.insert(type.ref());
  std::vector<Ref> line{type.ref()};
  for (const Value& ancestor : defined.ancestors) {
    if (is_project_class(machine, ancestor)) line.push_back(ancestor.ref());
  }
  for (const Ref each : line) relatives_[each].insert(line.begin(), line.end());
  for (const auto& [name, member] : defined.attributes.entries()) {
    const std::vector<Value> functions = functions_in(machine, member);
    for (const Value& function : functions) {
      methods_[name.text()].push_back(function);
      memberships_.try_emplace(function.ref(),
                               Membership{type, role_of(machine, name, member, function)});
    }
    if (functions.empty() && !is_dunder(name) && !is_type(member) && holds_state(machine, member))
      classes_with_data_[name.text()].push_back(type);
    index(machine, member, seen);
  }
}

const std::vector<Value>& ProjectCode::methods_named(std::string_view name) const {
  return values_named(methods_, name);
}

const std::vector<Value>& ProjectCode::classes_named(std::string_view name) const {
  return values_named(classes_by_name_, name);
}

const std::vector<Value>& ProjectCode::classes_with_data(std::string_view name) const {
  return values_named(classes_with_data_, name);
}

Membership ProjectCode::membership_of(const Value& function) const {
  const auto found = memberships_.find(function.ref());
  return found == memberships_.end() ? Membership() : found->second;
}

bool ProjectCode::are_related(const Value& first, const Value& second) const {
  if (!first.is(Kind::kClass) || !second.is(Kind::kClass)) return true;
  const auto relatives = relatives_.find(first.ref());
  return relatives == relatives_.end() || !relatives_.contains(second.ref()) ||
         relatives->second.contains(second.ref());
}

bool ProjectCode::may_declare(std::string_view annotation, const Value& type) const {
  bool names_a_class = false;
  for (const std::string_view name : names_in_annotation(annotation)) {
    for (const Value& named : classes_named(name)) {
      if (are_related(named, type) || protocols_.contains(named.ref())) return true;
      names_a_class = true;
    }
  }
  return !names_a_class;  // then it may be an alias
}

const HeldCode& ProjectCode::code_in(Machine& machine, const Value& object) {
  if (!object.is_on_heap() || object.ref() >= machine.heap().old_extent())
    return lately_held_ = CodeFinder(machine).find(object);
  const auto [known, is_new] = held_.try_emplace(object.ref());
  if (is_new) known->second = CodeFinder(machine).find(object);
  return known->second;
}

bool ProjectCode::mentions_default_dict(const ir::Module& module) {
  const auto [known, is_new] = mentions_default_dict_.try_emplace(&module);
  if (is_new) known->second = module.is_project() && mentions_name(module.top_level, "defaultdict");
  return known->second;
}

}  // namespace everypath
