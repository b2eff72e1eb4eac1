#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/inputs/effects/direct_effects.h"

namespace everypath {

/// What a function does, with all that its calls do to the objects that it hands them. No source
/// here is a result.
struct EffectSummary {
  DirectEffects direct;
  Sources changed;
  Reach returned;
  bool is_solved = false;
};

/// The least summaries that agree with each other, found as they are asked for.
class EffectSummaries {
 public:
  struct Assignment {
    Value function;
    const DirectEffects::Store* store = nullptr;
  };

  explicit EffectSummaries(Machine& machine) : project(machine) {}

  [[nodiscard]] bool has_scanned(const Value& function) const {
    return summaries_.contains(function.ref());
  }
  const DirectEffects& scanned(Machine& machine, const Value& function);
  const EffectSummary& solved(Machine& machine, const Value& function);
  /// Those sources of the function, with what each result stands for.
  Sources resolved(Machine& machine, const Value& function, const Sources& sources);
  /// The project's assignments to that global, or to attributes of that name.
  const std::vector<Assignment>& assignments_to(Machine& machine, const LastingPlace& place);
  /// Of what that attribute holds in instances of `type`, or of any class if that is unbound.
  Traits traits_of_attribute(Machine& machine, const Value& type, std::string_view name);
  /// Forgets the functions that the snapshot does not have, whose places another may take.
  void forget_new_functions(Machine& machine);

  ProjectCode project;

 private:
  class Resolver;

  EffectSummary& entry_for(Machine& machine, const Value& function);
  bool improve(Machine& machine, const Value& function);
  Traits find_traits(Machine& machine, const Value& type, std::string_view name);
  bool is_restless_class(Machine& machine, const Value& type);

  std::map<Ref, EffectSummary> summaries_;
  std::map<LastingPlace, std::vector<Assignment>> assignments_;
  std::map<std::pair<Ref, std::string_view>, Traits> traits_;
  bool has_assignments_ = false;
};

}  // namespace everypath
