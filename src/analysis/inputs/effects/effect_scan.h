#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "analysis/inputs/effects/direct_effects.h"

namespace everypath {

/// Follows the objects that a function has from outside through its registers, up to a fixed point.
class EffectScan {
 public:
  EffectScan(Machine& machine, ProjectCode& project, const Value& function);

  DirectEffects take() && { return std::move(found_); }

 private:
  enum class Ownership : std::uint8_t {
    kForeign,
    kOwn,       // the object of the method
    kInnerOwn,  // that of a function which is defined inside it
  };

  /// What a register may hold.
  struct Holding {
    /// Whether that made it grow.
    bool include(const Holding& other);

    Reach reach = {};
    Traits traits = trait::kMutable;
    Value known = {};  // what it is, if the import has settled that
    Ownership ownership = Ownership::kForeign;
    std::string_view annotation = {};
    std::uint32_t cell = ir::kAbsent;  // that it is, or was read from
    bool is_unset = false;

    // If it was read by a name:
    std::string_view name = {};
    bool is_attribute = false;
    Reach holder = {};
    Value known_holder = {};
    bool is_of_own_object = false;
    ir::Operand holder_register = {};
  };
  using Registers = std::vector<Holding>;

  struct Scope {
    [[nodiscard]] Holding operator[](ir::Operand operand) const;
    [[nodiscard]] std::span<const ir::Operand> list_of(const ir::Instruction& instruction) const;

    const ir::Code& code;
    Registers registers;
    std::uint32_t nested = ir::kAbsent;  // its number, if it is defined inside the function
  };
  struct ScannedCell {
    Holding content{.is_unset = true};
    std::optional<LastingPlace> place = {};  // if it outlives the call
    bool was_read = false;
  };
  struct NestedFunction {
    const ir::Code* code = nullptr;
    std::vector<Reach> arguments = {};
    Reach returned = {};
  };
  /// One instruction can stand for several calls.
  enum class CallRole : std::uint8_t { kDirect, kSpecial, kCallback };
  /// The arguments of a call.
  struct Passed {
    DirectEffects::Call call;
    std::vector<Holding> operands;
  };

  // effect_scan.cpp
  Registers entry_of(const Function& function);
  void scan(Scope scope);
  Holding follow(Scope& scope, const ir::Instruction& instruction);
  Holding item_of(Scope& scope, const ir::Instruction& instruction);
  Holding combination(const Scope& scope, const ir::Instruction& instruction);
  Holding run_time_result(Scope& scope, const ir::Instruction& instruction);
  Holding nested_function(const Scope& scope, const ir::Instruction& instruction);
  void give_back(const Scope& scope, const Holding& result);
  void compare(const Holding& left, const Holding& right, ir::Opcode opcode);
  void store_in_cell(std::uint32_t cell, const Holding& value);
  void put_into(Scope& scope, ir::Operand container, const Sources& items);
  void note_item(const Reach& container, const Holding& item);
  void change(const Sources& sources);
  void note_types(const Holding& handled);
  /// The place in `numbered` of what the instruction makes, which is the same in each pass.
  template <typename T>
  std::uint32_t number_for(const ir::Instruction& instruction, T& numbered, unsigned role = 0) {
    const auto [known, is_new] =
        numbers_.try_emplace({&instruction, &numbered, role}, numbered.size());
    if (is_new) numbered.emplace_back();
    return known->second;
  }

  // scanned_names.cpp
  Holding global(const Value& module, std::string_view name);
  Holding lasting(const Value& value, const LastingPlace& place);
  Holding imported(std::string_view name);
  Holding attribute(const ir::Instruction& instruction, const Holding& object,
                    std::string_view name);
  Holding class_of_held(const Holding& object);
  void assign(const ir::Instruction& instruction, const Holding& object, std::string_view name,
              const Holding& value);
  void store(const ir::Instruction& instruction, DirectEffects::Store stored);
  std::vector<Value> methods_of(const Holding& member);
  Reach read(const LastingPlace& place);
  Reach definition(const Value& value);

  // scanned_calls.cpp
  Holding call(Scope& scope, const ir::Instruction& instruction);
  static Passed arguments_of(const Scope& scope, const ir::Instruction& instruction);
  std::optional<Holding> reflect(const Scope& scope, const ir::Instruction& instruction,
                                 const Holding& callee, const Passed& passed);
  Holding call_library(Scope& scope, const Holding& callee, const Passed& passed);
  static void lend_arguments(Scope& scope, const ir::Instruction& instruction,
                             std::string_view type);
  std::vector<Value> functions_among(const Sources& sources);
  Reach call_nested(const Sources& callee, const DirectEffects::Call& call);
  void call_back(const ir::Instruction& instruction, const Holding& callee, const Passed& passed);
  /// Where an operator or a statement runs a special method of an object whose class is known.
  Reach call_special(const ir::Instruction& instruction, const Holding& object,
                     std::string_view name);
  /// Gives its result.
  Reach record(const ir::Instruction& instruction, CallRole role, DirectEffects::Call call);

  Machine& machine_;
  ProjectCode& project_;
  Value module_;
  Value owner_;  // the class of a method
  bool is_constructing_ = false;
  bool has_grown_ = false;
  std::size_t changes_ = 0;  // so far, which tells what a nested function does
  std::size_t calls_ = 0;
  std::map<std::tuple<const ir::Instruction*, const void*, unsigned>, std::uint32_t> numbers_;
  std::map<const ir::Instruction*, Registers> loop_entries_;
  std::deque<ScannedCell> cells_;
  std::deque<NestedFunction> nested_;
  std::vector<Value> definitions_;
  DirectEffects found_;
};

}  // namespace everypath
