#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/inputs/effects/library_effects.h"
#include "analysis/inputs/effects/project_code.h"
#include "analysis/inputs/effects/sources.h"

namespace everypath {

/// What code does to an attribute of an object that is not its own.
struct ForeignWrite {
  enum class Manner : std::uint8_t { kAssigns, kSetsToNone, kChangesContent, kUses };

  std::string_view attribute;
  std::string_view annotation;  // of the object, if that is known
  Manner manner = Manner::kAssigns;

  friend auto operator<=>(const ForeignWrite&, const ForeignWrite&) = default;
};

/// What the code of one function does by itself, with the functions that are nested in it.
struct DirectEffects {
  struct Call {
    std::vector<Value> targets = {};  // any of which may run
    bool is_bound = false;            // it gives a method its object: `receiver`
    bool is_on_own_object = false;
    bool is_written = false;  // else it only may happen, as where a method is handed on
    Reach receiver = {};
    std::vector<Reach> positional = {};
    std::map<std::string_view, Reach> keywords = {};
    Reach spread = {};  // what any parameter may get
  };
  /// An assignment to a global, or to an attribute, whose holder is then any class.
  struct Store {
    LastingPlace place;
    Value owner;  // of the method, if the attribute is its own object's
    Reach value;
    Traits traits = 0;
    std::string_view annotation;  // of the value
    bool deletes = false;
  };

  Sources changed;
  Reach returned;
  std::vector<Call> calls;
  std::vector<Store> stores;
  LastingPlaces read_places;
  LastingPlaces assigned_places;
  std::set<ForeignWrite> foreign_writes;

  std::vector<Value> callees;
  std::vector<Value> used_classes;  // whose special methods may run
  /// It hands out a function that it defines, so what that does happens at another time.
  bool returns_closure = false;
  bool publishes_writer = false;  // as a public attribute of its object

  bool removes_items = false;  // from any dict
  bool sets_items = false;

  std::vector<Value> handled_types;   // that it passes on or compares, and so may test for
  std::vector<Value> compared_types;  // of constants that it compares with what it is given
  bool tests_types = false;
  bool needs_concrete_container = false;  // of a parameter that is only a `Sequence` or the like
  bool compares_identities = false;       // of two objects that it has from outside
  bool probes_attributes = false;         // with `hasattr` or the like

  /// The attributes of its own object that it reads; that it assigns; and that it deletes, or sets
  /// to None or to a quotient.
  std::set<std::string_view> consulted_attributes;
  std::set<std::string_view> own_attributes;
  std::set<std::string_view> deleted_attributes;
  std::set<std::string_view> cleared_attributes;
  std::set<std::string_view> divided_attributes;
  /// Such an attribute, with the annotation of an item that it puts into it.
  std::set<std::pair<std::string_view, std::string_view>> stored_items;
};

/// What a call passes for one of the parameters, or for an item of it. The receiver does not count.
Reach argument_for(const DirectEffects::Call& call, std::span<const ir::Parameter> parameters,
                   std::size_t position);

/// `function` is a `Function`.
DirectEffects scan_effects(Machine& machine, ProjectCode& project, const Value& function);

}  // namespace everypath
