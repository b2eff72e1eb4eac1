#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "machine/machine.h"

namespace everypath {

/// What code that an import could not run may have changed, all of which becomes unknown.
///
/// It may change the data that it can reach, and call the project's functions that it can reach,
/// then or later. A library's functions are taken to keep that library in order.
class Effects {
 public:
  Effects(Machine& machine, Value unknown) : machine_(machine), unknown_(std::move(unknown)) {}

  /// The instruction that the frame is at.
  void add_instruction(const Frame& frame);
  /// All that the frame could still run, short of the address `end`.
  void add_rest_of(const Frame& frame, ir::Address end = ir::kAbsent);
  /// A library that sets itself up calls nothing that the project has handed out earlier.
  void rule_out_callbacks() { may_call_back_ = false; }
  void apply();

  /// Does to a module that has just been imported what skipped code would have done to it earlier.
  static void catch_up(Machine& machine, std::string_view key);

 private:
  friend class SkippedCode;

  /// What code may do with an object. Each allows those before it.
  enum class Access : std::uint8_t {
    kCall,    // call it, or draw from it if it is an iterator
    kName,    // change the data in it, but assign only attributes that the code names
    kChange,  // anything
  };

  /// Code that is still to be read, with what one of its registers may hold.
  struct Reading {
    Value module;
    const ir::Code* code = nullptr;
    ir::Register bound = ir::kAbsent;
    Value value{};
    bool is_direct = false;  // see `SkippedCode`
  };

  /// The name of a module that is not imported, one of its globals, and whether that is assigned.
  using Postponed = std::tuple<std::string, std::string, bool>;

  void add_reading_instruction(const Frame& frame, const std::vector<Value>& operands);
  void settle();
  void assign_by_name();

  void reach(const Value& value, Access access);
  void reach_loose_namespaces();
  void reach_globals(const Value& module);
  /// For code of the project that cannot be told.
  void reach_project();
  /// What the method `register` of an abstract class or a generic function adds to.
  void reach_registry(const Value& holder);
  void reach_special_methods(const Value& value);
  void visit(const Value& object, Access access);
  void visit_function(const Value& object, Access access);
  void visit_class(const Value& object, Access access);
  void read_later(Reading reading);
  void expose(const Value& module);

  /// Empty unless it is a built-in or a model.
  [[nodiscard]] std::string name_of_callee(const Value& callee) const;
  [[nodiscard]] bool is_built_in(const Value& callee,
                                 std::initializer_list<std::string_view> names) const;
  [[nodiscard]] bool only_reads_arguments(const Value& callee) const;
  [[nodiscard]] bool is_of_project(const Value& holder) const;
  [[nodiscard]] bool is_constant(const Value& instance) const;
  /// Of a module, a function or a class, with those that it inherits. Null if there is none.
  [[nodiscard]] const Value* attribute_of(const Value& holder, Name name) const;

  /// Unlike `Step::read`, it reads an object that is unknown already.
  template <typename T>
  [[nodiscard]] const T& peek(const Value& object) const {
    if ((object.ref() & Step::kPreludeBit) != 0) return machine_.read<T>(object);
    return static_cast<const T&>(machine_.heap().at(object.ref()));
  }

  Machine& machine_;
  Value unknown_;
  std::vector<std::pair<Value, Access>> waiting_;
  std::set<std::pair<Ref, Access>> visited_;
  std::vector<Reading> unread_;
  std::set<std::tuple<const ir::Code*, ir::Register, Ref, bool>> read_;
  /// What the skipped code itself binds, by file and name.
  std::map<std::pair<const ir::Module*, std::string_view>, std::vector<Value>> new_globals_;
  bool may_call_back_ = false;
  bool has_reached_project_ = false;

  std::vector<Value> changed_;
  std::vector<std::pair<Value, Name>> assigned_;
  std::vector<Value> namespaces_;                 // whose attributes code may assign by name,
  std::set<std::string_view> stored_attributes_;  // and those names
  std::set<std::string_view> own_attributes_;     // those that it assigns to `self`
  std::vector<Value> loose_;           // what direct code may have in any variable, or a part of,
  bool stores_any_attribute_ = false;  // and whether one of those goes to `setattr`,
  bool opens_any_dict_ = false;        // or to `vars`
  std::vector<Value> may_patch_builtins_;  // modules, in which those names may hide built-ins
  std::vector<Value> escaped_;             // functions and namespaces that unknown code may keep
  std::vector<Value> sources_;             // what the unknown value may be, or hold
  std::set<Postponed> postponed_;
};

bool is_among(std::initializer_list<std::string_view> names, std::string_view name);
bool is_namespace(const Value& value);
bool leads_to_globals(std::string_view attribute);
/// Whether the built-in containers stay as they are under a method of that name.
bool is_reading_method(std::string_view name);

}  // namespace everypath
