#include "analysis/inputs/effects/side_effects.h"

#include <algorithm>
#include <array>

#include "analysis/inputs/effects/distant_uses.h"
#include "machine/importing/modules.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/namespaces.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/type.h"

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
  return std::ranges::count(code.names, name) > 0 ||
         std::ranges::any_of(code.children,
                             [&](const auto& child) { return mentions_name(*child, name); });
}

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

void SideEffects::index(const Value& value, std::set<Ref>& seen) {
  if (!value.is_on_heap() || !is_intact(machine_, value) || !seen.insert(value.ref()).second)
    return;
  if (!value.is(Kind::kClass)) {
    for (const Value& function : functions_in(machine_, value)) {
      if (machine_.read<Function>(function).routine->is_project())
        memory_->functions.push_back(function);
    }
    return;
  }
  const auto& type = machine_.read<Class>(value);
  if (type.provenance != Provenance::kProject) return;
  memory_->classes.push_back(value);
  for (const auto& [name, member] : type.attributes.entries()) {
    const bool takes_class = name == "__new__" || name == "__init_subclass__" ||
                             (member.is(Kind::kInstance) && is_intact(machine_, member) &&
                              is_exactly(class_of(machine_, member), classmethod_type()));
    for (const Value& function : functions_in(machine_, member)) {
      memory_->methods[name.text()].push_back(function);
      memory_->memberships.try_emplace(function.ref(), Membership{value, takes_class});
    }
    index(member, seen);
  }
}

void SideEffects::notice_imports() {
  const auto is_new = [&](const Value& module) {
    return module.ref() >= machine_.heap().old_extent();
  };
  const Ref extent = machine_.heap().extent();
  // Only what allocates can have imported.
  if (left_memory_ || std::exchange(known_extent_, extent) == extent ||
      std::ranges::none_of(project_modules(machine_), is_new))
    return;
  left_memory_ = std::exchange(memory_, std::make_shared<EffectMemory>());
}

void SideEffects::index_project() {
  notice_imports();
  if (std::exchange(memory_->is_indexed, true)) return;
  std::set<Ref> seen;
  for (const Value& module : project_modules(machine_)) {
    if (!is_intact(machine_, module)) continue;
    for (const Attributes::Entry& entry : machine_.read<Module>(module).globals.entries())
      index(entry.value, seen);
  }
}

const std::vector<Value>& SideEffects::classes() {
  index_project();
  return memory_->classes;
}

const std::vector<Value>& SideEffects::functions() {
  index_project();
  return memory_->functions;
}

const std::vector<Value>& SideEffects::methods_named(std::string_view name) {
  static const std::vector<Value> kNone;
  index_project();
  const auto found = memory_->methods.find(name);
  return found == memory_->methods.end() ? kNone : found->second;
}

Membership SideEffects::membership_of(const Value& function) {
  index_project();
  const auto found = memory_->memberships.find(function.ref());
  return found == memory_->memberships.end() ? Membership() : found->second;
}

bool SideEffects::mentions_default_dict(const ir::Module& module) {
  const auto [known, is_new] = memory_->mentions_default_dict.try_emplace(&module);
  if (is_new) known->second = module.is_project() && mentions_name(module.top_level, "defaultdict");
  return known->second;
}

const DirectEffects& SideEffects::of(const Value& function) {
  index_project();
  if (const auto known = memory_->direct.find(function.ref()); known != memory_->direct.end())
    return known->second;
  if (const auto known = of_new_functions_.find(function.ref()); known != of_new_functions_.end())
    return known->second;
  machine_.budget().tick();
  const bool is_old = function.ref() < machine_.heap().old_extent();
  return (is_old ? memory_->direct : of_new_functions_)
      .emplace(function.ref(), scan_effects(machine_, *this, function))
      .first->second;
}

bool SideEffects::may_change(const Value& function, std::size_t parameter) {
  std::set<std::pair<Ref, std::size_t>> seen{{function.ref(), parameter}};
  for (std::vector waiting{std::pair(function, parameter)}; !waiting.empty();) {
    const DirectEffects& effects = of(waiting.back().first);
    const DirectEffects::Source source{waiting.back().second};
    waiting.pop_back();
    if (effects.changed.contains(source)) return true;
    for (const DirectEffects::Passing& passing : effects.passed) {
      if (passing.source == source && seen.emplace(passing.callee.ref(), passing.parameter).second)
        waiting.emplace_back(passing.callee, passing.parameter);
    }
  }
  return false;
}

std::vector<Value> SideEffects::reached_from(const Value& function) {
  std::vector<Value> reached{function};
  std::set<Ref> seen{function.ref()};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Value& callee : of(reached[next]).callees) {
      if (seen.insert(callee.ref()).second) reached.push_back(callee);
    }
  }
  return reached;
}

LastingPlaces SideEffects::places_changed_by(const Value& function) {
  std::vector<LastingPlace> waiting;
  const DirectEffects& effects = of(function);
  for (const DirectEffects::Source& source : effects.changed) {
    if (!source.is_parameter()) waiting.push_back(source.place);
  }
  for (const DirectEffects::Passing& passing : effects.passed) {
    if (!passing.source.is_parameter() && may_change(passing.callee, passing.parameter))
      waiting.push_back(passing.source.place);
  }
  LastingPlaces changed;
  while (!waiting.empty()) {
    const LastingPlace place = waiting.back();
    waiting.pop_back();
    if (changed.insert(place).second && place.name == LastingPlace::kResult)
      std::ranges::copy(of({Kind::kFunction, place.holder}).returned_places,
                        std::back_inserter(waiting));
  }
  return with_contents(machine_, std::move(changed));
}

const std::vector<Writer>& SideEffects::writers() {
  index_project();
  if (memory_->writers) return *memory_->writers;
  std::vector<Writer> found;
  for (const Value& function : functions()) {
    if (LastingPlaces changed = places_changed_by(function); !changed.empty())
      found.push_back({function, std::move(changed)});
  }
  return memory_->writers.emplace(std::move(found));
}

const std::set<DirectEffects::ForeignWrite>& SideEffects::foreign_attributes() {
  index_project();
  if (memory_->foreign_attributes) return *memory_->foreign_attributes;
  std::set<DirectEffects::ForeignWrite> found;
  const auto changes_its_object = [&](const Value& method) { return may_change(method, 0); };
  for (const Value& function : functions()) {
    found.insert(of(function).foreign_attributes.begin(), of(function).foreign_attributes.end());
    for (const auto& [attribute, name] : of(function).foreign_calls) {
      if (std::ranges::any_of(methods_named(name), changes_its_object)) found.insert(attribute);
    }
  }
  return memory_->foreign_attributes.emplace(std::move(found));
}

std::set<std::string_view> SideEffects::attributes_given_to(const Value& type) {
  std::set<std::string_view> given;
  const std::string name = class_name(machine_, type);
  for (const auto& [attribute, annotation] : foreign_attributes()) {
    if (annotation.find(name) != std::string_view::npos) given.insert(attribute);
  }
  return given;
}

std::string SideEffects::distant_writer(const Value& module, const std::string& name) {
  const Routine* code =
      is_intact(machine_, module) ? machine_.read<Module>(module).top_level : nullptr;
  if (!code || !code->is_project() || code->code->module->language != ir::Module::Language::kPython)
    return "";
  for (const auto& [file, method] : distant_uses(workspace_, code->code->module->path, name)) {
    const bool changes = method.empty() || is_changing_method(method) ||
                         std::ranges::any_of(methods_named(method), [&](const Value& each) {
                           return may_change(each, 0);
                         });
    if (changes && !module_of_file(machine_, {.path = file}).is_bound())
      return std::filesystem::path(file).filename();
  }
  return "";
}

bool SideEffects::is_assigned_from_outside(const Value& type, std::string_view attribute) {
  if (const Value body = machine_.read<Class>(type).body;
      body.is_bound() && is_intact(machine_, body)) {
    const std::string name = fmt::format("{}.{}", class_name(machine_, type), attribute);
    if (!distant_writer(machine_.read<Function>(body).module, name).empty()) return true;
  }
  const std::set<DirectEffects::ForeignWrite>& writes = foreign_attributes();
  for (auto write = writes.lower_bound({attribute, ""});
       write != writes.end() && write->first == attribute; ++write) {
    const auto is_named = [&](const Value& other) {
      return write->second.find(class_name(machine_, other)) != std::string_view::npos;
    };
    // An annotation that names none of the project's classes may be an alias or a protocol.
    if (std::ranges::any_of(resolution_order(machine_, type), is_named) ||
        std::ranges::none_of(classes(), is_named))
      return true;
  }
  return false;
}

}  // namespace everypath
