#pragma once

#include <span>
#include <string>
#include <vector>

#include "machine/importing/effects.h"

namespace everypath {

/// Reads code that an import does not run, and tells `Effects` what that gets hold of.
///
/// It follows objects from globals, imports and arguments through registers and attributes, in one
/// pass. A module that is not imported stands as its name, and so does what is taken from it.
///
/// Code is *direct* if the import was about to run it. Other code is read only since something may
/// call it, and there the classes that it hands to a library are taken to stay as they are.
class SkippedCode {
 public:
  /// `module` is unbound if it is not imported.
  SkippedCode(Effects& effects, Value module, const ir::Code& code, bool is_direct);

  void bind(ir::Register place, const Value& value);
  /// All that can run from `start` on, short of `end`.
  void read(ir::Address start = 0, ir::Address end = ir::kAbsent);
  /// For a name that is no global: some built-ins act on the namespace of their caller.
  void note_built_in(Name name);

 private:
  using Access = Effects::Access;
  using Values = std::vector<Value>;

  /// What the instruction may give.
  Values follow(const ir::Instruction& instruction);
  Values load_global(Name name);
  Values get_attribute(const Values& holders, Name name);
  void set_attribute(const Values& holders, Name name);
  Values call(const ir::Instruction& instruction);
  void pass(const Value& callee, std::size_t position, const Value& argument);
  void make_function(const ir::Instruction& instruction);
  Values import(const std::string& name);
  void import_all(const Value& source);

  void use(const Value& value);
  void let_go(const Value& value);

  [[nodiscard]] const Values& held_in(ir::Operand operand) const;
  [[nodiscard]] std::span<const ir::Operand> listed_in(const ir::Instruction& instruction) const;
  [[nodiscard]] bool is_self(ir::Operand operand) const;
  [[nodiscard]] std::string absolute(const std::string& name) const;

  Effects& effects_;
  Machine& machine_;
  Value module_;
  const ir::Code& code_;
  bool is_direct_;
  bool has_calls_ = false;
  std::vector<Values> held_;       // by register
  std::vector<bool> is_variable_;  // else the register is a temporary
};

/// The registers that an instruction reads, in order.
std::vector<ir::Operand> registers_read_by(const ir::Code& code,
                                           const ir::Instruction& instruction);

}  // namespace everypath
