#include "analysis/inputs/effects/effect_summaries.h"

#include <algorithm>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>

#include "analysis/inputs/attempt.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/tables/tables.h"

namespace everypath {
namespace {

/// What the body of the class declares for that attribute, if that is plain to see.
std::string declared_for(Machine& machine, const Value& type, std::string_view name) {
  const Value annotations = find_if_intact(machine, type, "__annotations__");
  if (!annotations.is(Kind::kDict) || !is_intact(machine, annotations)) return "";
  for (const auto& [key, declared] : entries_of(machine, annotations)) {
    if (!key.is(Kind::kStr) || text_in(key) != name) continue;
    const Value origin = declared.is(Kind::kAlias) ? declared.as<Alias>().origin : declared;
    if (origin.is(Kind::kStr)) return text_in(origin);
    if (is_type(origin) && is_intact(machine, origin)) return class_name(machine, origin);
  }
  return "";
}

}  // namespace

/// Puts what the callees of one function say in terms of that function.
class EffectSummaries::Resolver {
 public:
  Resolver(Machine& machine, EffectSummaries& summaries, const Value& function)
      : machine_(machine), summaries_(summaries), direct_(summaries.scanned(machine, function)) {}

  /// All that decides which of its arguments a call hands on. Most of its targets agree in that.
  using Handed = std::tuple<bool, Source, ParameterKind, ParameterKind, std::string_view>;

  /// Adds what the call hands to the callee as that parameter, unless `done` has it.
  void add_handed(const Source& source, const DirectEffects::Call& call, const Value& callee,
                  std::set<Handed>& done, std::vector<Source>& found) {
    const Membership member = summaries_.project.membership_of(callee);
    const std::span<const ir::Parameter> parameters =
        machine_.read<Function>(callee).routine->code->parameters;
    const bool takes_receiver = member.role == Membership::Role::kClassMethod ||
                                (call.is_bound && member.role != Membership::Role::kStatic);
    const std::size_t position = source.index;
    if (position >= parameters.size()) return;
    const ir::Parameter& declared = parameters[position];
    const std::string_view keyword = call.keywords.empty() ? std::string_view() : declared.name;
    if (!done.emplace(takes_receiver, source, parameters[0].kind, declared.kind, keyword).second)
      return;

    Reach argument = takes_receiver && position == 0 ? call.receiver : Reach();
    if (!takes_receiver || parameters[0].kind == ParameterKind::kVarPositional) {
      argument.add(argument_for(call, parameters, position));
    } else if (position > 0) {
      argument = argument_for(call, parameters.subspan(1), position - 1);
    }
    const Sources handed =
        (source.is_deep ? argument.parts : argument.itself).at_most(source.likelihood);
    found.insert(found.end(), handed.members().begin(), handed.members().end());
  }

  /// What a function returns leaves out the less telling sources of its callees' results, which
  /// would else gather from the whole project.
  Sources resolved(const Sources& sources, bool is_returned = false) {
    std::set<Source> found;
    std::set<Source> results;
    std::vector<Source> waiting(sources.members().begin(), sources.members().end());
    while (!waiting.empty()) {
      const Source source = waiting.back();
      waiting.pop_back();
      if (source.kind == Source::Kind::kResult) {
        if (results.insert(source).second) add_meaning(source, is_returned, waiting);
      } else if (!source.is_code() && !(is_returned && source.kind == Source::Kind::kPlace &&
                                        source.likelihood == Likelihood::kRemote)) {
        found.insert(source);
      }
    }
    return Sources({found.begin(), found.end()});
  }

 private:
  void add_meaning(const Source& result, bool is_returned, std::vector<Source>& meant) {
    const DirectEffects::Call& call = direct_.calls[result.index];
    const bool is_sure = result.likelihood == Likelihood::kSure;
    const bool passes_places = !is_returned || (is_sure && call.targets.size() == 1);
    std::set<Handed> done;
    for (const Value& callee : call.targets) {
      const Reach returned = summaries_.entry_for(machine_, callee).returned;
      const Value owner = summaries_.project.membership_of(callee).owner;
      std::set<Source> parameters;
      for (Source source : (result.is_deep ? returned.parts : returned.itself).members()) {
        source.likelihood = std::max(source.likelihood, result.likelihood);
        if (source.kind == Source::Kind::kParameter) {
          parameters.insert(source);
        } else if (source.kind != Source::Kind::kOwnAttribute) {
          if (source.kind == Source::Kind::kPlace ? passes_places : is_sure && !is_returned)
            meant.push_back(source);
        } else if (call.is_on_own_object) {
          meant.push_back(source);
        } else {
          parameters.insert({.is_deep = true, .likelihood = source.likelihood});
          if (!owner.is_bound() || source.likelihood != Likelihood::kSure) continue;
          source.kind = Source::Kind::kAttribute;
          source.annotation = summaries_.project.keep(class_name(machine_, owner));
          meant.push_back(source);
        }
      }
      for (const Source& parameter : parameters) add_handed(parameter, call, callee, done, meant);
    }
  }

  Machine& machine_;
  EffectSummaries& summaries_;
  const DirectEffects& direct_;
};

EffectSummary& EffectSummaries::entry_for(Machine& machine, const Value& function) {
  if (const auto known = summaries_.find(function.ref()); known != summaries_.end())
    return known->second;
  machine.budget().tick();
  DirectEffects direct = scan_effects(machine, project, function);
  EffectSummary& summary = summaries_[function.ref()];
  summary.direct = std::move(direct);
  return summary;
}

const DirectEffects& EffectSummaries::scanned(Machine& machine, const Value& function) {
  return entry_for(machine, function).direct;
}

void EffectSummaries::forget_new_functions(Machine& machine) {
  summaries_.erase(summaries_.lower_bound(machine.heap().old_extent()),
                   summaries_.lower_bound(Step::kPreludeBit));
}

const std::vector<EffectSummaries::Assignment>& EffectSummaries::assignments_to(
    Machine& machine, const LastingPlace& place) {
  if (!has_assignments_) {
    assignments_.clear();  // a limit may have ended an earlier try
    for (const Value& function : project.all_functions()) {
      for (const DirectEffects::Store& store : scanned(machine, function).stores)
        assignments_[store.place].push_back({function, &store});
    }
    has_assignments_ = true;
  }
  static const std::vector<Assignment> kNoAssignments;
  const auto found = assignments_.find(place);
  return found == assignments_.end() ? kNoAssignments : found->second;
}

/// Whether an operator or a statement may change one of its instances.
bool EffectSummaries::is_restless_class(Machine& machine, const Value& type) {
  for (const Name name : {Name("__call__"), Name("__enter__"), Name("__next__"),
                          Name("__getitem__"), Name("__contains__"), Name("__iter__")}) {
    for (const Value& method : functions_in(machine, find_if_intact(machine, type, name))) {
      const DirectEffects& direct = scanned(machine, method);
      const auto is_on_itself = [](const DirectEffects::Call& call) {
        return call.is_written && call.is_on_own_object;
      };
      if (!direct.changed.empty() || std::ranges::any_of(direct.calls, is_on_itself)) return true;
    }
  }
  return false;
}

Traits EffectSummaries::traits_of_attribute(Machine& machine, const Value& type,
                                            std::string_view name) {
  const bool is_lasting = type.is(Kind::kClass) && type.ref() < machine.heap().old_extent();
  if (!is_lasting) return find_traits(machine, type, name);
  const std::pair key(type.ref(), name);
  if (const auto known = traits_.find(key); known != traits_.end()) return known->second;
  const Traits traits = find_traits(machine, type, name);
  traits_.emplace(std::pair(type.ref(), project.keep(std::string(name))), traits);
  return traits;
}

Traits EffectSummaries::find_traits(Machine& machine, const Value& type, std::string_view name) {
  const std::string declared = type.is_bound() ? declared_for(machine, type, name) : "";
  Traits traits = declared.empty() ? 0 : traits_of_annotation(declared);
  if (!declared.empty() && traits == 0) return 0;
  bool is_assigned = false;
  for (const auto& [function, store] : assignments_to(machine, {LastingPlace::kAnyClass, name})) {
    if (!project.are_related(store->owner, type)) continue;
    is_assigned = true;
    traits |= store->traits;
    for (const std::string_view word : names_in_annotation(store->annotation)) {
      for (const Value& held : project.classes_named(word))
        traits |= is_restless_class(machine, held) ? trait::kRestless : 0;
    }
  }
  return is_assigned && project.classes_with_data(name).empty() ? traits : traits | trait::kMutable;
}

bool EffectSummaries::improve(Machine& machine, const Value& function) {
  machine.budget().tick();
  EffectSummary& summary = entry_for(machine, function);
  Resolver resolver(machine, *this, function);
  std::vector<Source> sources(summary.direct.changed.members().begin(),
                              summary.direct.changed.members().end());
  for (const DirectEffects::Call& call : summary.direct.calls) {
    std::set<Resolver::Handed> done;
    for (const Value& callee : call.targets) {
      const Sources theirs = entry_for(machine, callee).changed;
      for (const Source& source : theirs.members()) {
        if (source.kind != Source::Kind::kParameter) break;  // they come first
        resolver.add_handed(source, call, callee, done, sources);
      }
    }
  }
  Sources changed = resolver.resolved(Sources(std::move(sources)));

  const Value owner = project.membership_of(function).owner;
  const auto is_mutable = [&](const Source& source) {
    return source.likelihood == Likelihood::kSure ||
           (traits_of_attribute(machine, owner, source.name) & trait::kMutable);
  };
  std::vector<Source> of_itself;
  for (const Source& source : changed.members()) {
    if (source.kind == Source::Kind::kOwnAttribute && is_mutable(source))
      of_itself.push_back(
          {.is_deep = source.name != kAnyAttribute, .likelihood = source.likelihood});
  }
  for (const std::string_view name : summary.direct.consulted_attributes) {
    if (traits_of_attribute(machine, owner, name) & trait::kRestless)
      of_itself.push_back({.is_deep = true, .likelihood = Likelihood::kRemote});
  }
  changed.add(Sources(std::move(of_itself)));

  const Reach& returned = summary.direct.returned;
  const bool is_scalar =
      !(traits_of_annotation(machine.read<Function>(function).routine->code->returns) &
        trait::kMutable);
  const bool returns_more =
      !is_scalar && summary.returned.add({resolver.resolved(returned.itself, /*is_returned=*/true),
                                          resolver.resolved(returned.parts, /*is_returned=*/true)});
  return summary.changed.add(changed) || returns_more;
}

const EffectSummary& EffectSummaries::solved(Machine& machine, const Value& function) {
  if (entry_for(machine, function).is_solved) return entry_for(machine, function);
  std::vector<Value> open{function};
  std::map<Ref, std::set<std::size_t>> callers{{function.ref(), {}}};
  for (std::size_t at = 0; at < open.size(); ++at) {
    for (const DirectEffects::Call& call : scanned(machine, Value(open[at])).calls) {
      for (const Value& callee : call.targets) {
        if (entry_for(machine, callee).is_solved) continue;
        if (!callers.contains(callee.ref())) open.push_back(callee);
        callers[callee.ref()].insert(at);
      }
    }
  }
  // Callees were found after their callers, and go first. It goes round by round, so that a
  // function with many callees hears of all their changes at once.
  std::set<std::size_t, std::greater<>> waiting;
  for (std::size_t at = 0; at < open.size(); ++at) waiting.insert(at);
  for (std::size_t at = open.size(); !waiting.empty();) {
    const auto below = waiting.upper_bound(at);
    at = waiting.extract(below == waiting.end() ? waiting.begin() : below).value();
    if (improve(machine, open[at]))
      waiting.insert(callers[open[at].ref()].begin(), callers[open[at].ref()].end());
  }
  for (const Value& each : open) entry_for(machine, each).is_solved = true;
  return entry_for(machine, function);
}

Sources EffectSummaries::resolved(Machine& machine, const Value& function, const Sources& sources) {
  solved(machine, function);
  return Resolver(machine, *this, function).resolved(sources);
}

}  // namespace everypath
