// Follows the objects that a function has from outside through its registers.

#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <string>
#include <utility>
#include <variant>

#include "analysis/inputs/effects/side_effects.h"
#include "model/builtins.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "support/utf8.h"

namespace everypath {
namespace {

using ir::Opcode;
using ForeignWrite = DirectEffects::ForeignWrite;

/// The last bit stands for all further ones.
constexpr std::size_t kMostSources = 128;
using Sources = std::bitset<kMostSources>;

/// The methods by which the containers and streams of Python and its library change.
constexpr std::string_view kChangingMethods =
    " add append appendleft clear close difference_update discard extend extendleft get_nowait"
    " insert intersection_update move_to_end pop popitem popleft put put_nowait read readline"
    " readlines remove reverse rotate seek send setdefault sort subtract"
    " symmetric_difference_update truncate update write writelines"
    " __delitem__ __next__ __setitem__ ";
/// The functions that change their first argument.
constexpr std::string_view kChangingFunctions =
    " delattr heapify heappop heappush heappushpop heapreplace insort insort_left insort_right next"
    " setattr shuffle __delattr__ __setattr__ ";
/// Those whose result is new, though it may hold what their arguments hold.
constexpr std::string_view kCopyingFunctions = " copy dict frozenset list set sorted tuple ";
constexpr std::string_view kScalarFunctions =
    " abs all any bool deepcopy float format hash int isinstance len repr round str sum ";

constexpr std::array<std::string_view, 3> kAbstractContainers{"Sequence", "Mapping", "Set["};
constexpr std::string_view kScalarTypes = " bool bytes float int None str ";
/// What a `dict` or a `set` has, and a `Mapping` or a `Set` need not.
constexpr std::string_view kConcreteMethods =
    " copy difference intersection issubset issuperset symmetric_difference union ";

/// The built-in types that neither JSON nor the above have.
constexpr std::string_view kRareTypes = " bytearray bytes complex memoryview range slice ";

bool lists(std::string_view names, std::string_view name) {
  return !name.empty() && names.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

/// What a register may hold.
struct Holding {
  [[nodiscard]] Sources all() const { return within | around; }
  void include(const Holding& other) {
    within |= other.within;
    around |= other.around;
    is_abstract |= other.is_abstract;
  }

  Sources within;  // it may be a part of these
  Sources around;  // it is new, but may hold parts of these
  Sources cell;    // it is held by this cell of an enclosing function
  Value known;     // what it is, if that was settled by the import
  bool is_own_object = false;
  bool is_quotient = false;
  bool is_slice = false;
  bool is_abstract = false;  // a parameter that is a `Sequence` or the like, or a slice of one
  // If it was read by a name:
  std::string_view name;
  Sources holder;
  bool is_global = false;
  std::string_view annotation;     // of a parameter
  ForeignWrite foreign_attribute;  // the last attribute of another object on the way to it,
  ForeignWrite foreign_holder;     // and to its holder
};

class EffectScan {
 public:
  EffectScan(Machine& machine, SideEffects& effects, const Value& subject)
      : machine_(machine), effects_(effects), module_(machine.read<Function>(subject).module) {
    const Function function = machine.read<Function>(subject);
    const ir::Code& code = function.routine->code->with_body();
    is_method_ = code.qualified_name != code.name;
    std::vector<Holding> registers(code.register_count);
    for (std::size_t at = 0; at < code.parameters.size(); ++at) {
      const bool is_packed = code.parameters[at].kind == ParameterKind::kVarPositional ||
                             code.parameters[at].kind == ParameterKind::kVarKeyword;
      (is_packed ? registers[at].around : registers[at].within) = label({at});
      registers[at].annotation = code.parameters[at].annotation;
      registers[at].is_abstract =
          std::ranges::any_of(kAbstractContainers, [&](std::string_view name) {
            return registers[at].annotation.find(name) != std::string_view::npos;
          });
      if (at < function.defaults.size()) registers[at].within |= content_of(function.defaults[at]);
    }
    for (std::size_t at = 0; at < function.cells.size(); ++at)
      registers[code.parameters.size() + at] = captured(function.cells[at]);
    if (is_method_ && !code.parameters.empty()) {
      const auto [owner, takes_class] = effects.membership_of(subject);
      owner_ = owner;
      registers[0].is_own_object = !takes_class;
      if (takes_class) registers[0].known = owner;
    }
    scan(code, std::move(registers));
  }

  DirectEffects take() && { return std::move(found_); }

 private:
  struct Scope {
    const ir::Code& code;
    std::vector<Holding> registers;

    [[nodiscard]] Holding operator[](ir::Operand operand) const {
      if (operand.is_absent()) return {};
      if (operand.is_register()) return registers[operand.index()];
      const bool is_none = std::holds_alternative<ir::None>(code.constants[operand.index()]);
      return {.known = is_none ? Value::none() : Value()};
    }
    [[nodiscard]] std::span<const ir::Operand> list_of(const ir::Instruction& instruction) const {
      if (instruction.list == ir::kAbsent) return {};
      return code.lists[instruction.list].operands;
    }
  };

  /// The second pass sees what a loop carries back to its start.
  void scan(const ir::Code& code, std::vector<Holding> registers) {
    Scope scope{code, std::move(registers)};
    std::vector<bool> is_variable(code.register_count);
    for (const ir::Variable& variable : code.variables) is_variable[variable.slot] = true;
    const bool tests_types = std::ranges::any_of(code.names, [](const std::string& name) {
      return name == "isinstance" || name == "type" || name.starts_with("runtime.patterns");
    });
    for (int passes = code.loops.empty() ? 1 : 2; passes > 0; --passes) {
      std::multimap<ir::Address, std::vector<Holding>> jumps;  // what each takes to its target
      for (ir::Address at = 0; at < code.instructions.size(); ++at) {
        const ir::Instruction& instruction = code.instructions[at];
        while (const auto jump = jumps.extract(at)) {
          for (std::size_t slot = 0; slot < scope.registers.size(); ++slot)
            scope.registers[slot].include(jump.mapped()[slot]);
        }
        if (instruction.opcode == Opcode::kJump && instruction.index > at)
          jumps.emplace(instruction.index, scope.registers);
        Holding result = follow(scope, instruction);
        if (tests_types) note_tested(result.known);
        if (instruction.target == ir::kAbsent) continue;
        Holding& target = scope.registers[instruction.target];
        if (is_variable[instruction.target] || instruction.opcode == Opcode::kMove)
          result.include(target);
        target = std::move(result);
      }
    }
  }

  Holding follow(Scope& scope, const ir::Instruction& instruction) {
    const auto name = [&]() -> std::string_view { return scope.code.names[instruction.index]; };
    Holding a = scope[instruction.a];
    switch (instruction.opcode) {
      case Opcode::kMove:
      case Opcode::kMakeCell:
      case Opcode::kLoadCell:
        return a;
      case Opcode::kIterate:
        if (is_iterator(a.known)) change(a.within, {});
        return a;
      case Opcode::kReturn:
      case Opcode::kYield:
        for_each_source(a.within, [&](const DirectEffects::Source& source) {
          if (!source.is_parameter()) found_.returned_places.insert(source.place);
        });
        return {};
      case Opcode::kStoreCell:
        change(a.cell, {});
        scope.registers[instruction.a.index()].include(scope[instruction.b]);
        return {};
      case Opcode::kAppend:
        scope.registers[instruction.a.index()].around |= scope[instruction.b].all();
        return {};
      case Opcode::kLoadGlobal:
        return global(module_, name());
      case Opcode::kStoreGlobal:
      case Opcode::kDeleteGlobal:
        found_.changed.insert({.place = {module_.ref(), name()}});
        return {};
      case Opcode::kGetAttribute:
        return attribute(a, name());
      case Opcode::kSetAttribute:
      case Opcode::kDeleteAttribute:
        assign(a, name(), scope[instruction.b], instruction.b.is_absent());
        return {};
      case Opcode::kSetItem:
      case Opcode::kDeleteItem:
        change(a.within, a.foreign_attribute);
        return {};
      case Opcode::kInPlace:
        // What a call gives is mostly a number or a text here.
        if (may_extend(scope, instruction)) change(a.within & ~results_, {});
        [[fallthrough]];
      case Opcode::kBinary:
        found_.needs_concrete_container |= a.is_abstract || scope[instruction.b].is_abstract;
        return {.around = a.all() | scope[instruction.b].all(),
                .is_quotient = static_cast<BinaryOp>(instruction.variant) == BinaryOp::kDivide};
      case Opcode::kIs:
        found_.compares_identities |= is_from_a_caller(a) && is_from_a_caller(scope[instruction.b]);
        return {};
      case Opcode::kMakeSlice:
        return {.is_slice = true};
      case Opcode::kGetItem:
        if (scope[instruction.b].is_slice) return {.around = a.all(), .is_abstract = a.is_abstract};
        if (may_add_a_key(scope, a)) change(a.within, a.foreign_attribute);
        [[fallthrough]];
      case Opcode::kNext:
      case Opcode::kUnpack:
        return {.within = a.all(), .foreign_attribute = a.foreign_attribute};
      case Opcode::kMakeFunction:
        scan_child(scope, instruction);
        return {};
      case Opcode::kCall:
      case Opcode::kCallSpread:
        return call(scope, instruction, a);
      default: {
        Holding made;
        for (const ir::Operand part : scope.list_of(instruction)) made.around |= scope[part].all();
        return made;
      }
    }
  }

  /// Whether it may be the `+=` of a list or the like, which a constant number rules out.
  static bool may_extend(const Scope& scope, const ir::Instruction& instruction) {
    const auto op = static_cast<BinaryOp>(instruction.variant);
    const bool suits_containers = op == BinaryOp::kAdd || op == BinaryOp::kSubtract ||
                                  op == BinaryOp::kBitOr || op == BinaryOp::kBitAnd ||
                                  op == BinaryOp::kBitXor || op == BinaryOp::kMultiply;
    return suits_containers && instruction.b.is_register() && !scope[instruction.a].is_own_object;
  }

  bool may_add_a_key(const Scope& scope, const Holding& table) {
    if (table.known.is_bound()) return has_method(table.known, "__missing__");
    return !table.name.empty() && !table.is_global &&
           effects_.mentions_default_dict(*scope.code.module);
  }

  bool has_method(const Value& value, Name name) {
    if (!value.is(Kind::kInstance) || !is_intact(machine_, value)) return false;
    const Value type = class_of(machine_, value);
    return is_intact(machine_, type) && find_in_type(machine_, type, name).is_bound();
  }

  bool is_iterator(const Value& value) {
    return value.is(Kind::kCursor) || value.is(Kind::kGenerator) || has_method(value, "__next__");
  }

  [[nodiscard]] bool is_from_a_caller(const Holding& held) const {
    bool is_found = false;
    for_each_source(held.within, [&](const auto& source) { is_found |= source.is_parameter(); });
    return is_found;
  }

  void scan_child(const Scope& scope, const ir::Instruction& instruction) {
    const ir::Code& child = scope.code.children[instruction.index]->with_body();
    std::vector<Holding> registers(child.register_count);
    std::size_t slot = child.parameters.size();
    for (const ir::Operand cell : scope.list_of(instruction).last(child.captured_count))
      registers[slot++] = scope[cell];
    scan(child, std::move(registers));
  }

  Sources label(const DirectEffects::Source& source) {
    auto found = std::ranges::find(sources_, source);
    if (found == sources_.end()) found = sources_.insert(found, source);
    return Sources().set(
        std::min(static_cast<std::size_t>(found - sources_.begin()), kMostSources - 1));
  }

  Sources read(const LastingPlace& place) {
    found_.read_places.insert(place);
    return label({.place = place});
  }

  /// Of an object that the function reaches by no global.
  Sources content_of(const Value& value) {
    const bool is_state = value.is_on_heap() && is_intact(machine_, value) &&
                          !value.is(Kind::kClass) && holds_state(value);
    return is_state ? read({value.ref(), ""}) : Sources();
  }

  Holding captured(const Value& cell) {
    if (!is_intact(machine_, cell)) return {};
    const Value content = machine_.read<Cell>(cell).content;
    if (!is_intact(machine_, content) || content.is(Kind::kClass)) return {};
    for (const Value& callee : functions_in(machine_, content)) add_callee(callee);
    return {.within = content_of(content), .cell = read({cell.ref(), ""}), .known = content};
  }

  void for_each_source(const Sources& sources,
                       FunctionRef<void(const DirectEffects::Source&)> visit) const {
    for (std::size_t at = 0; at < sources_.size(); ++at) {
      if (sources[std::min(at, kMostSources - 1)]) visit(sources_[at]);
    }
  }

  void change(const Sources& sources, const ForeignWrite& foreign_attribute) {
    for_each_source(sources, [&](const auto& source) { found_.changed.insert(source); });
    if (!foreign_attribute.first.empty()) found_.foreign_attributes.insert(foreign_attribute);
  }

  void assign(const Holding& object, std::string_view name, const Holding& value, bool deletes) {
    if (object.known.is(Kind::kClass))
      found_.changed.insert({.place = {LastingPlace::kAnyClass, name}});
    if (object.known.is(Kind::kModule) || object.known.is(Kind::kFunction)) {
      found_.changed.insert({.place = {object.known.ref(), name}});
      return;
    }
    change(object.within,
           object.is_own_object ? ForeignWrite() : ForeignWrite(name, object.annotation));
    if (!object.is_own_object) return;
    found_.own_attributes.insert(name);
    if (deletes) found_.deleted_attributes.insert(name);
    if (value.known.is_none()) found_.cleared_attributes.insert(name);
    if (value.is_quotient) found_.divided_attributes.insert(name);
  }

  /// The state of a library's object, such as a logger, is not the project's.
  bool holds_state(const Value& value) {
    if (value.is(Kind::kList) || value.is(Kind::kDict) || value.is(Kind::kSet) ||
        is_iterator(value))
      return true;
    const std::vector<Value>* items =
        value.is(Kind::kTuple) ? items_of(machine_, value).items() : nullptr;
    if (items) {
      return std::ranges::any_of(*items, [&](const Value& item) {
        return !item.is(Kind::kClass) && is_intact(machine_, item) && holds_state(item);
      });
    }
    if (!value.is(Kind::kClass) && !value.is(Kind::kInstance)) return false;
    const Value type = value.is(Kind::kClass) ? value : class_of(machine_, value);
    if (!type.is(Kind::kClass) || !is_intact(machine_, type)) return false;
    return machine_.read<Class>(type).provenance == Provenance::kProject ||
           (value.is(Kind::kInstance) && find_in_type(machine_, type, "clear").is_bound());
  }

  Holding global(const Value& module, std::string_view name) {
    const Name interned = machine_.intern(name);
    const Value* value = machine_.read<Module>(module).globals.find(interned);
    Holding held{.known = value ? *value : Value(), .name = name, .is_global = true};
    if (!is_intact(machine_, held.known)) held.known = {};
    found_.read_places.insert({module.ref(), name});
    if (name == "vars") found_.own_attributes.insert(kAnyAttribute);
    found_.compares_identities |= name == "id";
    found_.probes_attributes |= name == "hasattr" || name == "getattr" || name == "callable";
    if (!value && lists(kCopyingFunctions, name)) held.known = find_builtin(machine_, interned);
    if (!value && lists(kRareTypes, name)) held.known = find_builtin(machine_, interned);
    if (name == "globals") held.cell = label({.place = {module.ref(), kAnyAttribute}});
    // What starts as None is given its object later.
    if (held.known.is_none() || holds_state(held.known))
      held.within = label({.place = {module.ref(), name}});
    for (const Value& callee : targets_of(held)) add_callee(callee);
    return held;
  }

  Holding attribute(const Holding& object, std::string_view name) {
    if (object.known.is(Kind::kModule)) return global(object.known, name);
    if (object.is_own_object) found_.consulted_attributes.insert(name);
    if (name == "__dict__") found_.own_attributes.insert(kAnyAttribute);
    Holding held{.within = object.all(),
                 .name = name,
                 .holder = object.within,
                 .foreign_attribute =
                     object.is_own_object ? ForeignWrite() : ForeignWrite(name, object.annotation),
                 .foreign_holder = object.foreign_attribute};
    found_.needs_concrete_container |= object.is_abstract && lists(kConcreteMethods, name);
    found_.read_places.insert({LastingPlace::kAnyClass, name});
    if (object.known.is(Kind::kFunction)) held.within |= read({object.known.ref(), name});
    const Value type = object.is_own_object ? owner_ : object.known;
    const Value member =
        type.is(Kind::kClass) ? find_in_type(machine_, type, machine_.intern(name)) : Value();
    if (!member.is(Kind::kFunction) && !has_method(member, "__get__")) {
      held.within |= content_of(member);
    } else if (!object.is_own_object && is_intact(machine_, member)) {
      held.foreign_attribute = {};
      if (member.is(Kind::kFunction)) held.known = member;
    }
    // A property runs without a call, so each method of that name is taken to get the object.
    for (const Value& method : effects_.methods_named(name)) {
      add_callee(method);
      if (!held.known.is_bound()) pass(object.all(), method, 0);
    }
    return held;
  }

  void add_callee(const Value& function) {
    const bool is_new = std::ranges::none_of(
        found_.callees, [&](const Value& known) { return same(known, function); });
    if (is_new && machine_.read<Function>(function).routine->is_project())
      found_.callees.push_back(function);
  }

  void pass(const Sources& sources, const Value& callee, std::size_t parameter) {
    for_each_source(
        sources, [&](const auto& source) { found_.passed.push_back({source, callee, parameter}); });
  }

  std::vector<Value> targets_of(const Holding& callee) {
    if (!callee.known.is(Kind::kClass)) {
      if (callee.known.is_bound()) return functions_in(machine_, callee.known);
      return callee.is_global ? std::vector<Value>() : effects_.methods_named(callee.name);
    }
    std::vector<Value> targets;
    for (const Name name : {Name("__new__"), Name("__init__"), Name("__post_init__")}) {
      for (Value& each : functions_in(machine_, find_in_type(machine_, callee.known, name)))
        targets.push_back(std::move(each));
    }
    return targets;
  }

  void pass_arguments(const Scope& scope, const ir::Instruction& instruction, const Value& target,
                      bool is_bound) {
    const std::vector<ir::Parameter>& parameters =
        machine_.read<Function>(target).routine->code->parameters;
    if (instruction.opcode == Opcode::kCallSpread) {
      for (std::size_t at = 0; at < parameters.size(); ++at)
        pass(scope[instruction.b].all() | scope[instruction.c].all(), target, at);
      return;
    }
    const std::span<const ir::Operand> operands = scope.list_of(instruction);
    if (operands.empty() || parameters.empty()) return;
    const std::vector<std::uint32_t>& keywords = scope.code.lists[instruction.list].keywords;
    const std::size_t positional = operands.size() - keywords.size();
    const bool has_receiver =
        is_bound && (parameters[0].name == "self" || parameters[0].name == "cls");
    for (std::size_t at = 0; at < operands.size(); ++at) {
      std::size_t parameter = at + (has_receiver ? 1 : 0);
      if (at >= positional) {
        const std::string& keyword = scope.code.names[keywords[at - positional]];
        parameter = static_cast<std::size_t>(
            std::ranges::find(parameters, keyword, &ir::Parameter::name) - parameters.begin());
      }
      pass(scope[operands[at]].all(), target, std::min(parameter, parameters.size() - 1));
    }
  }

  Holding call(const Scope& scope, const ir::Instruction& instruction, const Holding& callee) {
    const std::span<const ir::Operand> operands = scope.list_of(instruction);
    if (!callee.is_global && lists(kChangingMethods, callee.name))
      change(callee.holder, callee.foreign_holder);
    // What an attribute holds may change as it is called.
    if (!callee.foreign_attribute.first.empty() && effects_.methods_named(callee.name).empty())
      found_.foreign_attributes.insert(callee.foreign_attribute);
    if (!callee.is_global && !callee.foreign_holder.first.empty())
      found_.foreign_calls.emplace(callee.foreign_holder, callee.name);
    if (callee.name == "hasattr" || callee.name == "getattr")
      found_.consulted_attributes.insert(name_among(scope, operands));
    if (lists(kChangingFunctions, callee.name)) {
      change(callee.holder, {});
      if (!operands.empty())
        change(scope[operands[0]].within, scope[operands[0]].foreign_attribute);
      if (callee.name.find("attr") != std::string_view::npos)
        note_assignment_by_name(scope, operands);
    }
    Sources sources = callee.is_global ? callee.cell : callee.all();
    for (const Value& target : targets_of(callee)) {
      pass_arguments(scope, instruction, target, !callee.known.is(Kind::kFunction));
      if (!callee.known.is(Kind::kClass)) sources |= result_of(target, callee.known);
    }
    for (const ir::Operand operand : operands) sources |= scope[operand].all();
    if (lists(kScalarFunctions, callee.name)) return {};
    const bool is_new = callee.known.is(Kind::kClass) || lists(kCopyingFunctions, callee.name);
    return is_new ? Holding{.around = sources} : Holding{.within = sources};
  }

  /// `callee` is the function, or what decorates it.
  Sources result_of(const Value& function, const Value& callee) {
    const Routine& routine = *machine_.read<Function>(function).routine;
    if (!routine.is_project() || lists(kScalarTypes, routine.code->returns)) return {};
    // A cache gives the same object each time.
    const bool is_cached =
        callee.is(Kind::kInstance) && type_name(machine_, callee) == "_lru_cache_wrapper";
    const Sources result = label({.place = {function.ref(), LastingPlace::kResult}}) |
                           (is_cached ? read({callee.ref(), ""}) : Sources());
    results_ |= result;
    return result;
  }

  /// The attribute that a call of `setattr` or the like names.
  std::string_view name_among(const Scope& scope, std::span<const ir::Operand> operands) {
    for (const ir::Operand operand : operands.first(std::min<std::size_t>(operands.size(), 2))) {
      if (operand.is_register()) continue;
      if (const auto* text = std::get_if<std::u32string>(&scope.code.constants[operand.index()]))
        return machine_.intern(encode_utf8(*text)).text();
    }
    return kAnyAttribute;
  }

  void note_assignment_by_name(const Scope& scope, std::span<const ir::Operand> operands) {
    const bool is_own = !operands.empty() && scope[operands[0]].is_own_object;
    const std::string_view name = name_among(scope, operands);
    if (is_own) found_.own_attributes.insert(name);
    if (!is_own && !operands.empty())
      found_.foreign_attributes.emplace(name, scope[operands[0]].annotation);
  }

  void note_tested(const Value& value) {
    if (value.is(Kind::kTuple) && items_of(machine_, value).items()) {
      for (const Value& item : *items_of(machine_, value).items()) {
        if (is_type(item)) note_tested(item);
      }
    }
    const auto is_it = [&](const Value& known) { return same(known, value); };
    if (is_type(value) && is_intact(machine_, value) &&
        std::ranges::none_of(found_.tested_types, is_it))
      found_.tested_types.push_back(value);
  }

  Machine& machine_;
  SideEffects& effects_;
  Value module_;
  Value owner_;  // the class of a method
  bool is_method_ = false;
  Sources results_;  // that stand for what a call gives
  std::vector<DirectEffects::Source> sources_;
  DirectEffects found_;
};

}  // namespace

bool is_changing_method(std::string_view name) { return lists(kChangingMethods, name); }

DirectEffects scan_effects(Machine& machine, SideEffects& effects, const Value& function) {
  return EffectScan(machine, effects, function).take();
}

}  // namespace everypath
