#include "analysis/inputs/effects/side_effects.h"

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "analysis/inputs/effects/distant_uses.h"
#include "machine/importing/modules.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "support/ranges.h"

namespace everypath {

SideEffects::SideEffects(Session& session, std::shared_ptr<EffectMemory> memory)
    : session_(session),
      machine_(session.machine),
      memory_(memory ? std::move(memory) : std::make_shared<EffectMemory>()) {
  if (memory_->summaries) memory_->summaries->forget_new_functions(machine_);
}

EffectSummaries& SideEffects::summaries() {
  const auto is_new = [&](const Value& module) {
    return module.ref() >= machine_.heap().old_extent();
  };
  // An annotation may import more of the project than the snapshot could be given. What is learned
  // then holds for no other function. Only what allocates can have imported.
  const Ref extent = machine_.heap().extent();
  if (std::exchange(known_extent_, extent) != extent) {
    const auto count =
        static_cast<std::size_t>(std::ranges::count_if(project_modules(machine_), is_new));
    if (std::exchange(new_modules_, count) != count)
      left_memories_.push_back(std::exchange(memory_, std::make_shared<EffectMemory>()));
  }
  if (!memory_->summaries) learn([&] { memory_->summaries.emplace(machine_); });
  return *memory_->summaries;
}

void SideEffects::learn(FunctionRef<void()> work) {
  left_memories_.empty() ? session_.run_once_for_all(work) : work();
}

const DirectEffects& SideEffects::of(const Value& function) {
  EffectSummaries& known = summaries();
  if (!known.has_scanned(function)) learn([&] { known.scanned(machine_, function); });
  return known.scanned(machine_, function);
}

template <typename T, typename Find>
const T& SideEffects::remembered(std::optional<T> EffectMemory::* part, Find find) {
  summaries();
  std::optional<T>& known = (*memory_).*part;
  if (!known) learn([&] { known = find(); });
  return *known;
}

bool SideEffects::may_change(const Value& function, std::size_t parameter) {
  return std::ranges::any_of(
      summaries().solved(machine_, function).changed.members(), [&](const Source& source) {
        return source.kind == Source::Kind::kParameter && source.index == parameter;
      });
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

std::vector<Value> SideEffects::special_methods_of(const Value& type) {
  std::vector<Value> methods;
  for (const Value& ancestor : resolution_order(machine_, type)) {
    if (!ancestor.is(Kind::kClass) || !holds_state(machine_, ancestor)) continue;
    for (const auto& [name, member] : machine_.read<Class>(ancestor).attributes.entries()) {
      if (!is_dunder(name) || name == "__init_subclass__") continue;
      for (const Value& method : functions_in(machine_, member)) methods.push_back(method);
    }
  }
  return methods;
}

std::vector<Value> SideEffects::run_by(std::vector<Value> functions) {
  std::set<Ref> seen;
  std::vector<Value> reached;
  for (std::size_t next = 0; next < functions.size(); ++next) {
    if (!machine_.read<Function>(functions[next]).routine->is_project() ||
        !seen.insert(functions[next].ref()).second)
      continue;
    const DirectEffects& effects = of(reached.emplace_back(functions[next]));
    functions.insert(functions.end(), effects.callees.begin(), effects.callees.end());
    for (const Value& type : effects.used_classes) {
      if (seen.insert(type.ref()).second)
        std::ranges::move(special_methods_of(type), std::back_inserter(functions));
    }
  }
  return reached;
}

std::set<Ref> SideEffects::with_callers(const std::vector<Value>& functions) {
  const std::multimap<Ref, Ref>& callers = remembered(&EffectMemory::callers, [&] {
    std::multimap<Ref, Ref> edges;
    for (const Value& function : run_by(project().all_functions())) {
      for (const Value& callee : of(function).callees) edges.emplace(callee.ref(), function.ref());
    }
    return edges;
  });
  std::vector<Ref> waiting;
  for (const Value& function : functions) waiting.push_back(function.ref());
  std::set<Ref> found;
  while (!waiting.empty()) {
    const Ref next = waiting.back();
    waiting.pop_back();
    if (!found.insert(next).second) continue;
    for (auto [edge, end] = callers.equal_range(next); edge != end; ++edge)
      waiting.push_back(edge->second);
  }
  return found;
}

LastingPlaces SideEffects::places_read_by(const Value& function) {
  LastingPlaces read = of(function).read_places;
  for (const auto& [holder, name] : of(function).read_places) {
    if (holder != LastingPlace::kAnyClass) continue;
    for (const Value& type : project().classes_with_data(name)) {
      const Value data = find_own(machine_, type, machine_.intern(name));
      if (data.is_on_heap()) read.insert({data.ref(), ""});
    }
  }
  return read;
}

/// Whether a change that was traced to it can be real.
bool SideEffects::can_change(const Source& place) {
  const bool is_assigned = !summaries().assignments_to(machine_, place.place()).empty();
  if (place.name == kAnyAttribute || (is_assigned && place.likelihood == Likelihood::kSure))
    return true;
  if (place.index == LastingPlace::kAnyClass) return false;
  std::vector<Value> held = values_at(machine_, place.place());
  if (place.name.empty() && (!place.is_deep || place.likelihood == Likelihood::kSure)) return true;
  const auto is_state = [&](const Value& value) { return holds_state(machine_, value); };
  if (place.is_deep && place.likelihood != Likelihood::kSure && !place.name.empty() &&
      held.size() == 1 && held[0].is_on_heap() && is_state(held[0]))
    held = values_at(machine_, {held[0].ref(), ""});
  const auto is_container = [](const EffectSummaries::Assignment& each) {
    return (each.store->traits & trait::kContainer) != 0;
  };
  return std::ranges::any_of(held, is_state) ||
         std::ranges::any_of(summaries().assignments_to(machine_, place.place()), is_container);
}

std::vector<Source> SideEffects::places_behind(const Source& changed, const Value& owner) {
  const bool is_place = changed.kind == Source::Kind::kPlace;
  const auto may_hold_it = [&](const Value& type) {
    return is_place || !type.is_bound() ||
           (changed.kind == Source::Kind::kOwnAttribute
                ? project().are_related(owner, type)
                : project().may_declare(changed.annotation, type));
  };
  Sources behind;
  const LastingPlace place =
      is_place ? changed.place() : LastingPlace{LastingPlace::kAnyClass, changed.name};
  for (const auto& [function, store] : summaries().assignments_to(machine_, place)) {
    if (!may_hold_it(store->owner)) continue;
    behind.add(summaries().resolved(machine_, function,
                                    changed.is_deep ? store->value.parts : store->value.itself));
  }
  for (const Value& type : project().classes_with_data(is_place ? "" : changed.name)) {
    const Value data = find_own(machine_, type, machine_.intern(changed.name));
    if (!data.is_on_heap() || !may_hold_it(type)) continue;
    const Reach shared = Reach::of(Source::at({data.ref(), ""}));
    behind.add(changed.is_deep ? shared.parts : shared.itself);
  }
  behind = behind.at_most(changed.likelihood);
  std::vector<Source> places;
  std::ranges::copy_if(behind.members(), std::back_inserter(places),
                       [](const Source& each) { return each.kind == Source::Kind::kPlace; });
  return places;
}

LastingPlaces SideEffects::places_changed_by(const Value& function) {
  const EffectSummary& summary = summaries().solved(machine_, function);
  const Value owner = project().membership_of(function).owner;
  LastingPlaces changed;
  std::set<Source> seen;
  for (std::vector waiting(summary.changed.members().begin(), summary.changed.members().end());
       !waiting.empty();) {
    const Source source = waiting.back();
    waiting.pop_back();
    if (source.kind == Source::Kind::kParameter || !seen.insert(source).second) continue;
    if (source.kind == Source::Kind::kPlace && can_change(source)) changed.insert(source.place());
    if (source.likelihood != Likelihood::kRemote)
      std::ranges::move(places_behind(source, owner), std::back_inserter(waiting));
  }
  changed = with_contents(machine_, std::move(changed));
  changed.insert(summary.direct.assigned_places.begin(), summary.direct.assigned_places.end());
  return changed;
}

const std::vector<Writer>& SideEffects::writers() {
  return remembered(&EffectMemory::writers, [&] {
    std::vector<Writer> found;
    for (const Value& function : project().all_functions()) {
      if (LastingPlaces changed = places_changed_by(function); !changed.empty())
        found.push_back({function, std::move(changed)});
    }
    return found;
  });
}

const std::vector<OpenChange>& SideEffects::open_changes() {
  return remembered(&EffectMemory::open_changes,
                    [&] { return find_open_changes(machine_, summaries()); });
}

bool SideEffects::mentions(const Value& function, std::string_view name) {
  return std::ranges::any_of(reached_from(function), [&](const Value& reached) {
    return contains(of(reached).read_places, name, &LastingPlace::name);
  });
}

/// For code that has changed a container after it gave that to the constructor of such a class.
void SideEffects::add_writes_to_kept_arguments(std::string_view type,
                                               std::set<ForeignWrite>& found) {
  const auto is_argument = [](const Source& source) {
    return source.kind == Source::Kind::kParameter && source.index > 0 && !source.is_deep;
  };
  for (const Value& named : project().classes_named(type)) {
    for (const Value& method : special_methods_of(named)) {
      if (!is_constructor(machine_.read<Function>(method).name)) continue;
      for (const DirectEffects::Store& store : of(method).stores) {
        if (store.owner.is_bound() &&
            std::ranges::any_of(store.value.itself.members(), is_argument))
          found.insert({store.place.name, type, ForeignWrite::Manner::kChangesContent});
      }
    }
  }
}

void SideEffects::add_foreign_writes(const Value& function, std::set<ForeignWrite>& found) {
  const EffectSummary& summary = summaries().solved(machine_, function);
  found.insert(summary.direct.foreign_writes.begin(), summary.direct.foreign_writes.end());
  for (const Source& source : summary.changed.members()) {
    if (source.kind != Source::Kind::kAttribute || source.likelihood == Likelihood::kRemote)
      continue;
    if (source.name == kKeptArgument) {
      add_writes_to_kept_arguments(source.annotation, found);
    } else if (source.likelihood == Likelihood::kSure ||
               (!source.is_deep && (summaries().traits_of_attribute(machine_, {}, source.name) &
                                    (trait::kContainer | trait::kRestless)))) {
      found.insert({source.name, source.annotation, ForeignWrite::Manner::kChangesContent});
    }
  }
  // No history has the calls of a private method.
  for (const DirectEffects::Call& call : summary.direct.calls) {
    if (!call.is_written || call.is_on_own_object) continue;
    for (const Value& target : call.targets) {
      const std::string& name = machine_.read<Function>(target).routine->code->name;
      const Membership member = project().membership_of(target);
      if (name.starts_with('_') && !name.ends_with("__") && member.takes_object() &&
          may_change(target, 0)) {
        found.insert({kAnyAttribute, project().keep(class_name(machine_, member.owner)),
                      ForeignWrite::Manner::kChangesContent});
      }
    }
  }
}

/// Such as `EMPTY.size = 0`, where that global is an instance.
void SideEffects::add_top_level_writes(const Value& module, std::set<ForeignWrite>& found) {
  const auto* home = machine_.readable<Module>(module);
  if (!home || !home->top_level) return;
  const ir::Code& code = *home->top_level->code;
  std::map<ir::Register, Value> loaded;
  for (const ir::Instruction& instruction : code.instructions) {
    if (instruction.opcode == ir::Opcode::kSetAttribute && instruction.a.is_register()) {
      const Value& object = loaded[instruction.a.index()];
      if (object.is(Kind::kInstance) && is_wholly_intact(machine_, object) &&
          !project().classes_named(type_name(machine_, object)).empty())
        found.insert({code.names[instruction.index], project().keep(type_name(machine_, object))});
    }
    const Value* global =
        instruction.opcode == ir::Opcode::kLoadGlobal
            ? home->globals.find(Name(std::string_view(code.names[instruction.index])))
            : nullptr;
    loaded[instruction.target] = global ? *global : Value();
  }
}

const std::set<ForeignWrite>& SideEffects::foreign_writes() {
  return remembered(&EffectMemory::foreign_writes, [&] {
    std::set<ForeignWrite> found;
    for (const Value& function : project().all_functions()) add_foreign_writes(function, found);
    for (const Value& module : project_modules(machine_)) add_top_level_writes(module, found);
    return found;
  });
}

std::set<std::string_view> SideEffects::attributes_given_to(const Value& type) {
  std::set<std::string_view> given;
  const std::vector<Value> line = resolution_order(machine_, type);
  const auto is_in_its_line = [&](std::string_view name) {
    return std::ranges::any_of(project().classes_named(name), [&](const Value& named) {
      return std::ranges::any_of(line, [&](const Value& each) { return same(each, named); });
    });
  };
  for (const ForeignWrite& write : foreign_writes()) {
    using enum ForeignWrite::Manner;
    const bool may_add_it = write.manner < kChangesContent ||
                            (write.manner == kChangesContent && write.attribute == kAnyAttribute);
    if (may_add_it && std::ranges::any_of(names_in_annotation(write.annotation), is_in_its_line))
      given.insert(write.attribute);
  }
  return given;
}

std::vector<ForeignWrite> SideEffects::foreign_writes_to(const Value& type,
                                                         std::string_view attribute) {
  std::vector<ForeignWrite> found;
  if (const Value body = machine_.read<Class>(type).body;
      body.is_bound() && is_intact(machine_, body)) {
    const std::string name = fmt::format("{}.{}", class_name(machine_, type), attribute);
    if (!distant_writer(machine_.read<Function>(body).module, name).empty())
      found.push_back({attribute, ""});
  }
  const std::set<ForeignWrite>& writes = foreign_writes();
  for (auto write = writes.lower_bound({attribute, ""});
       write != writes.end() && write->attribute == attribute; ++write) {
    if (!project().may_declare(write->annotation, type)) continue;
    if (write->manner != ForeignWrite::Manner::kUses) {
      found.push_back(*write);
    } else if (summaries().traits_of_attribute(machine_, type, attribute) & trait::kRestless) {
      found.push_back({attribute, write->annotation, ForeignWrite::Manner::kChangesContent});
    }
  }
  return found;
}

bool SideEffects::keeps_attribute(const Value& type, std::string_view attribute) {
  for (const std::string_view name : {attribute, kAnyAttribute, std::string_view("__dict__")}) {
    for (const auto& [function, store] :
         summaries().assignments_to(machine_, {LastingPlace::kAnyClass, name})) {
      if ((store->deletes || (name == "__dict__" && store->owner.is_bound())) &&
          project().are_related(store->owner, type))
        return false;
    }
  }
  const auto may_empty_a_dict = [&](const Value& function) {
    const DirectEffects& effects = of(function);
    return effects.removes_items &&
           effects.read_places.contains({LastingPlace::kAnyClass, "__dict__"}) &&
           (!effects.consulted_attributes.contains("__dict__") ||
            project().are_related(project().membership_of(function).owner, type));
  };
  return std::ranges::none_of(project().all_functions(), may_empty_a_dict);
}

bool SideEffects::may_skip_constructor(const Value& type) {
  if (!holds_state(machine_, type)) return false;
  const std::vector<Bypass>& bypasses =
      remembered(&EffectMemory::bypasses, [&] { return find_bypasses(machine_, summaries()); });
  return std::ranges::any_of(bypasses, [&](const Bypass& bypass) {
    return may_make(machine_, summaries(), bypass, type);
  });
}

std::string SideEffects::distant_writer(const Value& module, const std::string& name) {
  const Routine* code =
      is_intact(machine_, module) ? machine_.read<Module>(module).top_level : nullptr;
  if (!code || !code->is_project() || code->code->module->language != ir::Module::Language::kPython)
    return "";
  std::vector<DistantUse> uses;
  session_.run_once_for_all(
      [&] { uses = distant_uses(session_.workspace, code->code->module->path, name); });
  for (const auto& [file, method] : uses) {
    const bool changes =
        method.empty() || is_changing_method(method) ||
        std::ranges::any_of(project().methods_named(method),
                            [&](const Value& each) { return may_change(each, 0); });
    if (changes && !module_of_file(machine_, {.path = file}).is_bound())
      return std::filesystem::path(file).filename();
  }
  return "";
}

}  // namespace everypath
