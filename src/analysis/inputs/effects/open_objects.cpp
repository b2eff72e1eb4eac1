#include "analysis/inputs/effects/open_objects.h"

#include <algorithm>
#include <map>
#include <utility>

#include "machine/importing/modules.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"

namespace everypath {
namespace {

class OpenChangeFinder {
 public:
  OpenChangeFinder(Machine& machine, EffectSummaries& summaries)
      : machine_(machine), summaries_(summaries) {}

  std::vector<OpenChange> find() && {
    for (const Value& module : project_modules(machine_)) {
      if (is_intact(machine_, module)) add_public(machine_.read<Module>(module).globals);
    }
    for (const Value& type : summaries_.project.classes())
      add_public(machine_.read<Class>(type).attributes);
    for (const Value& function : summaries_.project.functions()) {
      if (is_public_method(machine_.read<Function>(function).name)) add_results_of(function);
    }
    return std::move(found_);
  }

 private:
  void add_public(const Attributes& names) {
    for (const auto& [name, value] : names.entries()) {
      if (name.text().starts_with('_')) continue;
      if (!value.is(Kind::kMethod)) {
        add_object(value);
      } else if (const auto& bound = value.as<Method>(); bound.self.is(Kind::kInstance)) {
        add_method(bound.self, bound.callee);
      }
    }
  }

  void add_results_of(const Value& function) {
    const Sources returned = summaries_.solved(machine_, function).returned.itself;
    for (const Source& source : returned.members()) {
      if (source.kind != Source::Kind::kPlace || source.likelihood != Likelihood::kSure ||
          source.is_deep || source.name.empty() || source.index == LastingPlace::kAnyClass)
        continue;
      for (const Value& object : values_at(machine_, source.place())) add_object(object);
    }
  }

  void add_object(const Value& object) {
    if (!object.is(Kind::kInstance) || !is_wholly_intact(machine_, object) ||
        !seen_.insert(object.ref()).second)
      return;
    for (const Value& ancestor : resolution_order(machine_, class_of(machine_, object))) {
      if (!ancestor.is(Kind::kClass) || !holds_state(machine_, ancestor)) continue;
      for (const auto& [name, member] : machine_.read<Class>(ancestor).attributes.entries()) {
        if (is_public_method(name.text())) add_method(object, member);
      }
    }
  }

  void add_method(const Value& object, const Value& member) {
    for (const Value& method : functions_in(machine_, member)) {
      // What a library's method keeps, as `Flag` does its inverse, changes no answer.
      if (!machine_.read<Function>(method).routine->is_project() ||
          !summaries_.project.membership_of(method).takes_object())
        continue;
      const auto [known, is_new] = changed_by_.try_emplace(method.ref());
      if (is_new) known->second = attributes_changed_by(method);
      if (!known->second.empty()) found_.push_back({object, method, known->second});
    }
  }

  std::set<std::string_view> attributes_changed_by(const Value& method) {
    std::set<std::string_view> names;
    std::vector<Value> methods{method};
    for (std::size_t next = 0; next < methods.size(); ++next) {
      const EffectSummary& summary = summaries_.solved(machine_, Value(methods[next]));
      names.insert(summary.direct.own_attributes.begin(), summary.direct.own_attributes.end());
      for (const Source& source : summary.changed.members()) {
        if (source.kind == Source::Kind::kOwnAttribute && source.likelihood != Likelihood::kRemote)
          names.insert(source.name);
      }
      for (const DirectEffects::Call& call : summary.direct.calls) {
        if (!call.is_on_own_object) continue;
        for (const Value& target : call.targets) add_once(methods, target);
      }
    }
    return names;
  }

  Machine& machine_;
  EffectSummaries& summaries_;
  std::set<Ref> seen_;
  std::map<Ref, std::set<std::string_view>> changed_by_;
  std::vector<OpenChange> found_;
};

}  // namespace

std::vector<OpenChange> find_open_changes(Machine& machine, EffectSummaries& summaries) {
  return OpenChangeFinder(machine, summaries).find();
}

}  // namespace everypath
