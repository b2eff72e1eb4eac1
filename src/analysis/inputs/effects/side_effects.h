#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/inputs/effects/lasting_places.h"
#include "analysis/sources/workspace.h"
#include "machine/machine.h"

namespace everypath {

/// What the code of one function does by itself, with the functions that are nested in it.
struct DirectEffects {
  /// An object that the function has from outside, or anything inside that.
  struct Source {
    [[nodiscard]] bool is_parameter() const { return parameter != SIZE_MAX; }

    std::size_t parameter = SIZE_MAX;
    LastingPlace place;  // unless it is a parameter

    friend auto operator<=>(const Source&, const Source&) = default;
  };
  /// An attribute, and the annotation of the object that has it, if that is a parameter with one.
  using ForeignWrite = std::pair<std::string_view, std::string_view>;
  struct Passing {
    Source source;
    Value callee;
    std::size_t parameter = 0;
  };

  std::set<Source> changed;
  std::vector<Passing> passed;
  LastingPlaces read_places;
  LastingPlaces returned_places;
  std::vector<Value> callees;
  std::vector<Value> tested_types;
  bool needs_concrete_container = false;  // of a parameter that is only a `Sequence` or the like
  bool compares_identities = false;       // of two objects that it has from outside
  bool probes_attributes = false;         // with `hasattr` or the like

  /// The attributes of its first parameter that it assigns; those that it deletes, or sets to None
  /// or to a quotient; and those of other objects that it assigns or changes.
  std::set<std::string_view> own_attributes;
  std::set<std::string_view> deleted_attributes;
  std::set<std::string_view> cleared_attributes;
  std::set<std::string_view> divided_attributes;
  std::set<ForeignWrite> foreign_attributes;
  std::set<std::pair<ForeignWrite, std::string_view>> foreign_calls;  // with the method
  std::set<std::string_view> consulted_attributes;                    // of its first parameter
};

/// How a class holds a function.
struct Membership {
  Value owner;  // unbound if none does
  bool takes_class = false;
};

/// A function that changes lasting state.
struct Writer {
  Value function;
  LastingPlaces changed;
};

/// What has been read off the code in one snapshot, so that its functions need not each do so.
struct EffectMemory {
  bool is_indexed = false;
  std::vector<Value> classes;
  std::vector<Value> functions;
  std::map<std::string_view, std::vector<Value>> methods;
  std::map<Ref, Membership> memberships;
  std::map<const ir::Module*, bool> mentions_default_dict;
  std::map<Ref, DirectEffects> direct;
  std::optional<std::set<DirectEffects::ForeignWrite>> foreign_attributes;
  std::optional<std::vector<Writer>> writers;
};

/// What the project's functions may change, read off their code. A method is known by its name
/// alone. This chooses the calls that a search tries before the one under analysis.
class SideEffects {
 public:
  /// `memory` belongs to the snapshot that the machine's state comes from.
  SideEffects(Machine& machine, const Workspace& workspace, std::shared_ptr<EffectMemory> memory)
      : machine_(machine), workspace_(workspace), memory_(std::move(memory)) {}

  /// What the project's modules name, in the order of their definitions.
  const std::vector<Value>& classes();
  const std::vector<Value>& functions();
  const std::vector<Value>& methods_named(std::string_view name);

  Membership membership_of(const Value& function);
  /// Whether a subscript there may be that of a `defaultdict`, which then changes.
  bool mentions_default_dict(const ir::Module& module);

  /// `function` is a `Function`.
  const DirectEffects& of(const Value& function);
  bool may_change(const Value& function, std::size_t parameter);
  /// The function, and all that it may call.
  std::vector<Value> reached_from(const Value& function);
  LastingPlaces places_changed_by(const Value& function);
  /// Among `functions`.
  const std::vector<Writer>& writers();
  /// Whether some function changes an attribute of that name in what may be a `type`, and is not
  /// its own object.
  bool is_assigned_from_outside(const Value& type, std::string_view attribute);
  /// Those that code outside the class assigns to what it declares to be of that class.
  std::set<std::string_view> attributes_given_to(const Value& type);
  /// A file of the project that is not imported, and may change that global of the module, or
  /// that attribute of one of its classes: `Cart.items`. Empty if there is none.
  std::string distant_writer(const Value& module, const std::string& name);

 private:
  const std::set<DirectEffects::ForeignWrite>& foreign_attributes();

  /// An annotation may import more of the project, and what is learned then holds for no other
  /// function.
  void notice_imports();
  void index_project();
  void index(const Value& value, std::set<Ref>& seen);

  Machine& machine_;
  const Workspace& workspace_;
  std::shared_ptr<EffectMemory> memory_;
  std::map<Ref, DirectEffects> of_new_functions_;
  Ref known_extent_ = 0;
  std::shared_ptr<EffectMemory> left_memory_;  // earlier answers point into it
};

/// The functions in a member of a class or module: itself, its accessors, or what it decorates.
std::vector<Value> functions_in(Machine& machine, const Value& member);
/// Whether the heap holds the object as the import left it, so that it can be read.
bool is_intact(Machine& machine, const Value& value);
/// Whether any instruction reads that parameter.
bool reads_parameter(const ir::Code& code, std::size_t position);

// In effect_scan.cpp.

/// Whether containers and streams of Python and its library change by a method of that name.
bool is_changing_method(std::string_view name);
DirectEffects scan_effects(Machine& machine, SideEffects& effects, const Value& function);

}  // namespace everypath
