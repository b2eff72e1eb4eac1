#pragma once

#include <set>
#include <string_view>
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
  void apply();

 private:
  /// What code may do with an object. Each allows those before it.
  enum class Access : std::uint8_t {
    kCall,    // call it, or draw from it if it is an iterator
    kName,    // change the data in it, but assign only attributes that the code names
    kChange,  // anything
  };

  void reach(const Value& value, Access access);
  void visit(const Value& object, Access access);
  void visit_function(const Value& object, Access access);
  void visit_namespace(const Value& object, Access access);
  void scan(const Value& module, const ir::Code& code, const std::vector<bool>& wanted);
  void keep(const Value& module, const ir::Code& code);
  void scan_whole(const Value& module, const ir::Code& code);
  void scan_global(const Value& module, const ir::Code& code, ir::Address at);
  void expose(const Value& module);
  [[nodiscard]] bool runs_text(const Value& callee) const;
  [[nodiscard]] bool only_reads_arguments(const Value& callee) const;
  [[nodiscard]] bool is_constant(const Value& instance) const;
  template <typename T>
  [[nodiscard]] const T& peek(const Value& object) const;

  Machine& machine_;
  Value unknown_;
  std::vector<std::pair<Value, Access>> waiting_;
  std::set<std::pair<Ref, Access>> visited_;
  std::set<const ir::Code*> scanned_;
  bool may_call_back_ = false;

  std::vector<Value> changed_;
  std::vector<std::pair<Value, Name>> assigned_;
  std::vector<Value> namespaces_;                 // whose attributes code may assign by name,
  std::set<std::string_view> stored_attributes_;  // and those names
  std::vector<Value> may_patch_builtins_;  // modules, in which those names may hide built-ins
  std::vector<Value> escaped_;             // functions that unknown code may keep
};

}  // namespace everypath
