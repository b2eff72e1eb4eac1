#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "machine/machine.h"

namespace everypath {

/// How a class holds a function.
struct Membership {
  enum class Role : std::uint8_t { kMethod, kGetter, kClassMethod, kStatic };

  [[nodiscard]] bool takes_object() const { return owner.is_bound() && role <= Role::kGetter; }

  Value owner;  // unbound if none does
  Role role = Role::kMethod;
};

/// The code that can run by way of an object, such as a table of handlers or a wrapper.
struct HeldCode {
  std::vector<Value> functions;  // of the project
  std::vector<Value> types;      // that it holds as values
  std::vector<Value> classes;    // of the project, whose instances it holds
};

/// The classes and functions of the project's imported modules.
class ProjectCode {
 public:
  explicit ProjectCode(Machine& machine);

  /// What the modules name, in the order of their definitions.
  [[nodiscard]] const std::vector<Value>& classes() const { return classes_; }
  [[nodiscard]] const std::vector<Value>& functions() const { return functions_; }
  /// Those, and the ones that only tables and closures hold.
  [[nodiscard]] const std::vector<Value>& all_functions() const { return all_functions_; }
  [[nodiscard]] const std::vector<Value>& methods_named(std::string_view name) const;
  [[nodiscard]] const std::vector<Value>& classes_named(std::string_view name) const;
  /// The classes that define an attribute of that name as changeable data.
  [[nodiscard]] const std::vector<Value>& classes_with_data(std::string_view name) const;
  [[nodiscard]] Membership membership_of(const Value& function) const;
  [[nodiscard]] bool is_among_all(const Value& function) const {
    return all_.contains(function.ref());
  }
  /// Whether a module has it under a name without an underscore.
  [[nodiscard]] bool has_public_name(const Value& function) const {
    return public_.contains(function.ref());
  }
  /// Whether an object can be of both classes.
  [[nodiscard]] bool are_related(const Value& first, const Value& second) const;
  /// Whether what is declared so may be an instance of that class.
  [[nodiscard]] bool may_declare(std::string_view annotation, const Value& type) const;

  const HeldCode& code_in(Machine& machine, const Value& object);
  /// Whether a subscript there may be that of a `defaultdict`, which then changes.
  bool mentions_default_dict(const ir::Module& module);
  /// A copy that lives as long as this does.
  std::string_view keep(std::string text) { return *texts_.insert(std::move(text)).first; }

 private:
  using ByName = std::map<std::string_view, std::vector<Value>>;

  void index(Machine& machine, const Value& value, std::set<Ref>& seen);
  void index_class(Machine& machine, const Value& type, std::set<Ref>& seen);

  std::vector<Value> classes_;
  std::vector<Value> functions_;
  std::vector<Value> all_functions_;
  ByName methods_;
  ByName classes_by_name_;
  ByName classes_with_data_;
  std::map<Ref, Membership> memberships_;
  std::map<Ref, std::set<Ref>> relatives_;
  std::set<Ref> protocols_;
  std::set<Ref> public_;
  std::set<Ref> all_;
  std::map<Ref, HeldCode> held_;
  HeldCode lately_held_;  // by what the snapshot does not have
  std::map<const ir::Module*, bool> mentions_default_dict_;
  std::set<std::string> texts_;
};

/// The functions in a member of a class or module: itself, its accessors, or what it decorates.
std::vector<Value> functions_in(Machine& machine, const Value& member);
/// Whether the heap holds the object as the import left it, so that it can be read.
bool is_intact(Machine& machine, const Value& value);
/// The same, and also of its class and of that one's ancestors.
bool is_wholly_intact(Machine& machine, const Value& value);
/// As `find_in_type`, but unbound if the class cannot be read.
Value find_if_intact(Machine& machine, const Value& type, Name name);
/// Whether a change to it, or to something in it, is one to the project's state.
bool holds_state(Machine& machine, const Value& value);
/// Whether any instruction reads that parameter.
bool reads_parameter(const ir::Code& code, std::size_t position);
/// Appends it unless it is there.
void add_once(std::vector<Value>& values, const Value& value);

}  // namespace everypath
