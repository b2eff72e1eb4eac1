#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/inputs/effects/bypasses.h"
#include "analysis/inputs/effects/effect_summaries.h"
#include "analysis/inputs/effects/lasting_places.h"
#include "analysis/inputs/effects/open_objects.h"
#include "analysis/session.h"

namespace everypath {

/// A function that changes lasting state.
struct Writer {
  Value function;
  LastingPlaces changed;
};

/// What has been read off the code in one snapshot, so that its functions need not each do so.
struct EffectMemory {
  std::optional<EffectSummaries> summaries;
  std::optional<std::set<ForeignWrite>> foreign_writes;
  std::optional<std::vector<Writer>> writers;
  std::optional<std::vector<OpenChange>> open_changes;
  std::optional<std::multimap<Ref, Ref>> callers;
  std::optional<std::vector<Bypass>> bypasses;
};

/// What the project's functions may change, read off their code. A method of an object whose class
/// is not evident is known by its name alone. This chooses the calls that come before the one under
/// analysis, so what it misses a proof misses too.
class SideEffects {
 public:
  /// `memory` belongs to the snapshot that the machine's state comes from.
  SideEffects(Session& session, std::shared_ptr<EffectMemory> memory);

  ProjectCode& project() { return summaries().project; }

  /// `function` is a `Function`.
  const DirectEffects& of(const Value& function);
  bool may_change(const Value& function, std::size_t parameter);
  /// The function, and all that it may call by a name.
  std::vector<Value> reached_from(const Value& function);
  /// The functions, those that they may call, and the special methods that may run on the way.
  std::vector<Value> run_by(std::vector<Value> functions);
  /// The functions, and those of the project from which they are reached.
  std::set<Ref> with_callers(const std::vector<Value>& functions);
  /// The special methods that the project defines for a class.
  std::vector<Value> special_methods_of(const Value& type);

  LastingPlaces places_read_by(const Value& function);
  LastingPlaces places_changed_by(const Value& function);
  /// Among all functions of the project.
  const std::vector<Writer>& writers();
  const std::vector<OpenChange>& open_changes();
  /// Whether the function, or one that it may call, reads an attribute or a global of that name.
  bool mentions(const Value& function, std::string_view name);

  /// What code does to attributes of what may be a `type`, and is not its own object.
  std::vector<ForeignWrite> foreign_writes_to(const Value& type, std::string_view attribute);
  /// Those that code outside the class assigns to what it declares to be of that class.
  std::set<std::string_view> attributes_given_to(const Value& type);
  /// Whether no code of the project can take that attribute from the class or from an instance.
  bool keeps_attribute(const Value& type, std::string_view attribute);
  /// Whether the project may make an instance by a `Bypass`.
  bool may_skip_constructor(const Value& type);
  /// A file of the project that is not imported, and may change that global of the module, or
  /// that attribute of one of its classes: `Cart.items`. Empty if there is none.
  std::string distant_writer(const Value& module, const std::string& name);

 private:
  EffectSummaries& summaries();
  /// Runs `work`, whose results stay in the memory, outside the time of the function.
  void learn(FunctionRef<void()> work);
  /// What `find` reads off the whole project. That takes long, but only the first time.
  template <typename T, typename Find>
  const T& remembered(std::optional<T> EffectMemory::* part, Find find);
  const std::set<ForeignWrite>& foreign_writes();
  void add_foreign_writes(const Value& function, std::set<ForeignWrite>& found);
  void add_writes_to_kept_arguments(std::string_view type, std::set<ForeignWrite>& found);
  void add_top_level_writes(const Value& module, std::set<ForeignWrite>& found);
  bool can_change(const Source& place);
  /// The places whose objects the project may have put where `changed` is.
  std::vector<Source> places_behind(const Source& changed, const Value& owner);

  Session& session_;
  Machine& machine_;
  std::shared_ptr<EffectMemory> memory_;
  Ref known_extent_ = 0;
  std::size_t new_modules_ = 0;
  std::vector<std::shared_ptr<EffectMemory>> left_memories_;  // earlier answers point into them
};

}  // namespace everypath
