// The flow of control, and the instructions that neither name nor call anything.

#include "analysis/inputs/effects/effect_scan.h"

#include <algorithm>
#include <variant>

#include "ir/flow.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/type.h"

namespace everypath {
namespace {

using ir::Opcode;

/// What a container shares with its items.
constexpr Traits kTraitsOfItems =
    trait::kRestless | trait::kCallingClosure | trait::kWritingClosure | trait::kBytes;

bool is_from_a_caller(const Reach& reach) {
  return std::ranges::any_of(reach.itself.members(), [](const Source& source) {
    return !source.is_code() && source.kind != Source::Kind::kPlace;
  });
}

bool is_of_an_attribute(const Reach& reach) {
  return std::ranges::any_of(reach.itself.members(), [](const Source& source) {
    return !source.is_deep &&
           (source.kind == Source::Kind::kOwnAttribute || source.kind == Source::Kind::kAttribute);
  });
}

bool is_text(const ir::Code& code, ir::Operand operand, std::string_view annotation) {
  if (operand.is_register()) return annotation == "str" || annotation == "bytes";
  const ir::Constant& constant = code.constants[operand.index()];
  return std::holds_alternative<std::u32string>(constant) ||
         std::holds_alternative<ir::Bytes>(constant);
}

bool suits_containers(BinaryOp op) {
  return op == BinaryOp::kAdd || op == BinaryOp::kSubtract || op == BinaryOp::kBitOr ||
         op == BinaryOp::kBitAnd || op == BinaryOp::kBitXor || op == BinaryOp::kMultiply;
}

}  // namespace

bool EffectScan::Holding::include(const Holding& other) {
  if (other.is_unset) return false;
  if (is_unset) return *this = other, true;
  bool has_grown = reach.add(other.reach);
  has_grown |= holder.add(other.holder);
  const auto become = [&](auto& mine, const auto& next) {
    has_grown |= std::exchange(mine, next) != next;
  };
  become(traits, static_cast<Traits>(traits | other.traits));
  if (ownership != other.ownership) become(ownership, Ownership::kForeign);
  if (annotation != other.annotation) become(annotation, std::string_view());
  if (!other.is_of_own_object) become(is_of_own_object, false);
  if (name.empty() && !other.name.empty()) {
    become(name, other.name);
    is_attribute = other.is_attribute;
  }
  if (!same(known, other.known)) has_grown |= std::exchange(known, {}).is_bound();
  if (!same(known_holder, other.known_holder))
    has_grown |= std::exchange(known_holder, {}).is_bound();
  return has_grown;
}

EffectScan::Holding EffectScan::Scope::operator[](ir::Operand operand) const {
  if (operand.is_absent()) return {.is_unset = true};
  if (operand.is_register()) return registers[operand.index()];
  const ir::Constant& constant = code.constants[operand.index()];
  if (std::holds_alternative<ir::None>(constant)) return {.traits = trait::kNone};
  return {.traits = std::holds_alternative<ir::Bytes>(constant) ? trait::kBytes : Traits{0}};
}

std::span<const ir::Operand> EffectScan::Scope::list_of(const ir::Instruction& instruction) const {
  if (instruction.list == ir::kAbsent) return {};
  return code.lists[instruction.list].operands;
}

EffectScan::EffectScan(Machine& machine, ProjectCode& project, const Value& function)
    : machine_(machine), project_(project), module_(machine.read<Function>(function).module) {
  const Function defined = machine.read<Function>(function);
  const ir::Code& code = defined.routine->code->with_body();
  const Membership membership = project.membership_of(function);
  owner_ = membership.owner;
  is_constructing_ = code.name == "__new__";
  Registers entry = entry_of(defined);
  if (!code.parameters.empty() && code.parameters[0].kind <= ParameterKind::kPositionalOrKeyword) {
    if (owner_.is_bound() ? membership.takes_object() : code.parameters[0].name == "self")
      entry[0].ownership = Ownership::kOwn;
    if (membership.role == Membership::Role::kClassMethod) entry[0].known = owner_;
  }
  do {
    has_grown_ = false;
    scan({code, entry});
  } while (has_grown_);
  for (const std::vector<ir::Clause>* clauses : {&code.contract.pre, &code.contract.post}) {
    for (const ir::Clause& clause : *clauses) {
      nested_.push_back({clause.code.get()});
      scan({*clause.code, Registers(clause.code->register_count),
            static_cast<std::uint32_t>(nested_.size() - 1)});
    }
  }
}

EffectScan::Registers EffectScan::entry_of(const Function& function) {
  const ir::Code& code = *function.routine->code;
  Registers registers(code.register_count, {.is_unset = true});
  for (std::uint32_t at = 0; at < code.parameters.size(); ++at) {
    const ir::Parameter& parameter = code.parameters[at];
    Holding held{.traits = traits_of_annotation(parameter.annotation),
                 .annotation = parameter.annotation};
    if (held.traits & trait::kMutable) held.reach = Reach::of({.index = at});
    if (at < function.defaults.size() && function.defaults[at].is_on_heap())
      held.reach.add(lasting(function.defaults[at], {function.defaults[at].ref(), ""}).reach);
    const bool is_packed = parameter.kind == ParameterKind::kVarPositional ||
                           parameter.kind == ParameterKind::kVarKeyword;
    registers[at] = is_packed ? Holding{.reach = {.itself = {}, .parts = held.reach.all()}} : held;
  }
  for (std::size_t at = 0; at < function.cells.size(); ++at) {
    ScannedCell& cell = cells_.emplace_back();
    registers[code.parameters.size() + at] = {.cell = static_cast<std::uint32_t>(at)};
    if (!is_intact(machine_, function.cells[at])) continue;
    cell.place = {function.cells[at].ref(), ""};
    const Value content = machine_.read<Cell>(function.cells[at]).content;
    cell.content =
        lasting(content, content.is_on_heap() ? LastingPlace{content.ref(), ""} : *cell.place);
    read(*cell.place);
  }
  return registers;
}

void EffectScan::scan(Scope scope) {
  const ir::Code& code = scope.code;
  const auto merge = [](Registers& into, const Registers& from) {
    if (into.empty()) return into = from, !from.empty();
    bool has_grown = false;
    for (std::size_t slot = 0; slot < into.size(); ++slot)
      has_grown |= into[slot].include(from[slot]);
    return has_grown;
  };
  std::map<ir::Address, Registers> ahead;  // what jumps take to their targets
  const auto jump = [&](ir::Address from, ir::Address to) {
    machine_.budget().tick();
    if (to > from) {
      merge(ahead[to], scope.registers);
    } else {
      has_grown_ |= merge(loop_entries_[&code.instructions[to]], scope.registers);
    }
  };
  bool is_reached = true;
  for (ir::Address at = 0; at < code.instructions.size(); ++at) {
    const ir::Instruction& instruction = code.instructions[at];
    if (auto entry = ahead.extract(at)) {
      if (is_reached) merge(entry.mapped(), scope.registers);
      scope.registers = std::move(entry.mapped());
    }
    if (const auto entry = loop_entries_.find(&instruction); entry != loop_entries_.end())
      merge(scope.registers, entry->second);
    const ir::Address handler = code.sites[at].handler;
    if (handler != ir::kAbsent && (instruction.starts_statement || !ahead.contains(handler)))
      jump(at, handler);
    if (ir::is_jump(instruction.opcode)) jump(at, instruction.index);
    Holding result = follow(scope, instruction);
    if (instruction.target != ir::kAbsent) scope.registers[instruction.target] = std::move(result);
    is_reached = ir::falls_through(instruction.opcode);
  }
}

EffectScan::Holding EffectScan::follow(Scope& scope, const ir::Instruction& instruction) {
  const auto name = [&]() -> std::string_view { return scope.code.names[instruction.index]; };
  Holding a = scope[instruction.a];
  switch (instruction.opcode) {
    case Opcode::kMove:
      return a;
    case Opcode::kClear:
      return {.is_unset = true};
    case Opcode::kIterate:
      a.reach.parts.add(call_special(instruction, a, "__iter__").all());
      return a;
    case Opcode::kReturn:
      give_back(scope, a);
      return {};
    case Opcode::kYield:
      give_back(scope, {.reach = {.itself = {}, .parts = a.reach.all()}});
      return {};
    case Opcode::kMakeCell: {
      const std::uint32_t cell = number_for(instruction, cells_);
      store_in_cell(cell, a);
      return {.cell = cell};
    }
    case Opcode::kLoadCell: {
      if (a.cell == ir::kAbsent) return {};
      cells_[a.cell].was_read = true;
      Holding content = cells_[a.cell].content;
      content.cell = a.cell;
      return content;
    }
    case Opcode::kStoreCell:
      if (a.cell == ir::kAbsent) return {};
      if (cells_[a.cell].place) found_.assigned_places.insert(*cells_[a.cell].place);
      ++changes_;
      store_in_cell(a.cell, scope[instruction.b]);
      return {};
    case Opcode::kLoadGlobal:
      return global(module_, name());
    case Opcode::kStoreGlobal:
    case Opcode::kDeleteGlobal:
      ++changes_;
      found_.assigned_places.insert({module_.ref(), name()});
      store(instruction, {{module_.ref(), name()}, {}, a.reach, a.traits, a.annotation});
      return {};
    case Opcode::kImport:
      return imported(name());
    case Opcode::kImportFrom:
      return a.known.is(Kind::kModule) ? global(a.known, name()) : Holding{.name = name()};
    case Opcode::kGetAttribute: {
      Holding member = attribute(instruction, a, name());
      member.holder_register = instruction.a;
      return member;
    }
    case Opcode::kSetAttribute:
    case Opcode::kDeleteAttribute:
      assign(instruction, a, name(), scope[instruction.b]);
      if (a.ownership == Ownership::kForeign)
        put_into(scope, instruction.a,
                 scope[instruction.b].reach.all().at_most(Likelihood::kRemote));
      return {};
    case Opcode::kSetItem:
    case Opcode::kAppend: {
      const Holding item =
          scope[instruction.opcode == Opcode::kAppend ? instruction.b : instruction.c];
      put_into(scope, instruction.a, item.reach.all());
      note_item(a.reach, item);
      if (instruction.a.is_register())
        scope.registers[instruction.a.index()].traits |= item.traits & kTraitsOfItems;
      [[fallthrough]];
    }
    case Opcode::kDeleteItem:
      found_.removes_items |= instruction.opcode == Opcode::kDeleteItem;
      found_.sets_items |= instruction.opcode == Opcode::kSetItem;
      change(a.reach.itself);
      return {};
    case Opcode::kInPlace:
    case Opcode::kBinary:
      return combination(scope, instruction);
    case Opcode::kContains:
      call_special(instruction, a, "__contains__");
      [[fallthrough]];
    case Opcode::kCompare:
    case Opcode::kIs:
      compare(a, scope[instruction.b], instruction.opcode);
      [[fallthrough]];
    case Opcode::kTruth:
    case Opcode::kNot:
    case Opcode::kUnary:
      return {.traits = 0};
    case Opcode::kMakeSlice:
      return {.traits = trait::kSlice};
    case Opcode::kGetItem:
      return item_of(scope, instruction);
    case Opcode::kNext:
      return {.reach = a.reach.part()};
    case Opcode::kUnpack:
      return {.reach = {.itself = {}, .parts = a.reach.parts}};
    case Opcode::kMakeFunction:
      return nested_function(scope, instruction);
    case Opcode::kCall:
    case Opcode::kCallSpread:
      return call(scope, instruction);
    case Opcode::kRuntime:
      return run_time_result(scope, instruction);
    default: {
      Holding made;
      made.traits |= instruction.opcode == Opcode::kMakeTuple ? trait::kTuple : trait::kContainer;
      for (const ir::Operand part : scope.list_of(instruction)) {
        made.reach.parts.add(scope[part].reach.all().at_most(Likelihood::kIfContainer));
        made.traits |= scope[part].traits & kTraitsOfItems;
        if (scope[part].traits & trait::kTuple) made.traits |= trait::kHoldsTuples;
      }
      return made;
    }
  }
}

EffectScan::Holding EffectScan::item_of(Scope& scope, const ir::Instruction& instruction) {
  const Holding table = scope[instruction.a];
  const Holding key = scope[instruction.b];
  if (key.traits & trait::kSlice)
    return {.reach = {.itself = {}, .parts = table.reach.parts}, .traits = table.traits};
  const bool may_add_a_key =
      table.known.is_bound()
          ? table.known.is(Kind::kInstance) &&
                find_if_intact(machine_, class_of(machine_, table.known), "__missing__").is_bound()
          : (table.is_attribute || is_of_an_attribute(table.reach)) &&
                project_.mentions_default_dict(*scope.code.module);
  if (may_add_a_key) change(table.reach.itself);
  Holding item{.reach = table.reach.part()};
  item.reach.add(call_special(instruction, table, "__getitem__"));
  return item;
}

EffectScan::Holding EffectScan::combination(const Scope& scope,
                                            const ir::Instruction& instruction) {
  const Holding left = scope[instruction.a];
  const Holding right = scope[instruction.b];
  const auto op = static_cast<BinaryOp>(instruction.variant);
  const Traits either = left.traits | right.traits;
  found_.needs_concrete_container |= (either & trait::kAbstract) != 0;
  if (!suits_containers(op))
    return {.traits = op == BinaryOp::kDivide ? trait::kQuotient : Traits{0}};
  // A list can be extended by a text.
  if (instruction.opcode == Opcode::kInPlace && op == BinaryOp::kAdd &&
      left.ownership == Ownership::kForeign && is_text(scope.code, instruction.b, right.annotation))
    change(left.reach.itself.at_most(Likelihood::kIfContainer));
  // A number or a text on one side mostly shows that it is none.
  if (!(left.traits & right.traits & trait::kMutable) && !(either & trait::kContainer) &&
      op != BinaryOp::kMultiply)
    return {.traits = 0};
  Holding result{.traits = static_cast<Traits>(trait::kMutable | (either & trait::kContainer))};
  result.reach.parts = left.reach.parts;
  result.reach.parts.add(right.reach.parts);
  if (op == BinaryOp::kBitOr) {
    note_types(left);
    note_types(right);
  }
  if (instruction.opcode == Opcode::kInPlace && left.ownership == Ownership::kForeign) {
    change(left.reach.itself.at_most(Likelihood::kIfContainer));
    result.reach.itself = left.reach.itself;
  }
  return result;
}

EffectScan::Holding EffectScan::run_time_result(Scope& scope, const ir::Instruction& instruction) {
  const std::string_view name = scope.code.names[instruction.index];
  const std::span<const ir::Operand> operands = scope.list_of(instruction);
  if (operands.empty() || name == "_native.format_field" || name == "_native.concatenate")
    return {.traits = 0};
  Holding first = scope[operands[0]];
  if (name == "runtime.context.exit_method") {
    call_special(instruction, first, "__exit__");
    return {};
  }
  if (name == "runtime.context.enter") {
    first.reach.add(first.reach.part());
    first.reach.add(call_special(instruction, first, "__enter__"));
    return {.reach = first.reach, .ownership = first.ownership};
  }
  if (instruction.target == ir::kAbsent) {
    const Reach added = scope[operands.back()].reach;
    put_into(scope, operands[0], name.ends_with("_keyword") ? added.all() : added.parts);
    return {};
  }
  const bool matches = name.starts_with("runtime.patterns");
  found_.tests_types |= matches;
  Sources sources;
  for (const ir::Operand operand : operands) {
    if (matches) note_types(scope[operand]);
    sources.add(scope[operand].reach.all().without_code());
  }
  const bool is_new = name.starts_with("runtime.spread");
  return {.reach = {is_new ? Sources() : sources, is_new ? first.reach.parts : sources}};
}

EffectScan::Holding EffectScan::nested_function(const Scope& scope,
                                                const ir::Instruction& instruction) {
  const ir::Code& child = scope.code.children[instruction.index]->with_body();
  const std::uint32_t number = number_for(instruction, nested_);
  nested_[number].code = &child;
  nested_[number].arguments.resize(child.parameters.size());
  const std::span<const ir::Operand> operands = scope.list_of(instruction);
  Reach defaults;
  for (const ir::Operand given : operands.first(operands.size() - child.captured_count))
    defaults.add(scope[given].reach);

  Registers registers(child.register_count, {.is_unset = true});
  std::size_t slot = 0;
  for (const ir::Parameter& parameter : child.parameters) {
    registers[slot] = {.reach = nested_[number].arguments[slot],
                       .annotation = parameter.annotation};
    if (parameter.has_default) registers[slot].reach.add(defaults);
    if (slot == 0 && parameter.name == "self") registers[0].ownership = Ownership::kInnerOwn;
    ++slot;
  }
  for (const ir::Operand cell : operands.last(child.captured_count))
    registers[slot++] = scope[cell];
  const std::size_t earlier_changes = changes_;
  const std::size_t earlier_calls = calls_;
  scan({child, std::move(registers), number});

  Holding made{.reach = Reach::of({.kind = Source::Kind::kNested, .index = number})};
  if (child.is_resumable()) made.traits |= trait::kRestless;
  if (calls_ != earlier_calls) made.traits |= trait::kCallingClosure;
  if (changes_ != earlier_changes) made.traits |= trait::kWritingClosure | trait::kRestless;
  return made;
}

void EffectScan::give_back(const Scope& scope, const Holding& result) {
  if (scope.nested != ir::kAbsent) {
    has_grown_ |= nested_[scope.nested].returned.add(result.reach);
    return;
  }
  found_.returned.add({result.reach.itself.without_code(), result.reach.parts.without_code()});
  found_.returns_closure |=
      (result.traits & (trait::kCallingClosure | trait::kWritingClosure)) != 0;
}

void EffectScan::compare(const Holding& left, const Holding& right, Opcode opcode) {
  note_types(left);
  note_types(right);
  found_.probes_attributes |= ((left.traits | right.traits) & trait::kClassName) != 0;
  found_.compares_identities |=
      opcode == Opcode::kIs && is_from_a_caller(left.reach) && is_from_a_caller(right.reach);
  if (!is_from_a_caller(left.reach) && !is_from_a_caller(right.reach)) return;
  const Traits either = left.traits | right.traits;
  if (either & trait::kBytes) add_once(found_.compared_types, Value(bytes_type()));
  if ((either & trait::kHoldsTuples) || (opcode == Opcode::kCompare && (either & trait::kTuple)))
    add_once(found_.compared_types, Value(tuple_type()));
}

void EffectScan::store_in_cell(std::uint32_t cell, const Holding& value) {
  has_grown_ |= cells_[cell].content.include(value) && cells_[cell].was_read;
}

void EffectScan::put_into(Scope& scope, ir::Operand container, const Sources& items) {
  if (items.empty() || container.is_absent() || !container.is_register() ||
      container.index() >= scope.registers.size())
    return;
  Holding& held = scope.registers[container.index()];
  held.reach.parts.add(items.at_most(Likelihood::kIfContainer));
  if (held.cell != ir::kAbsent) store_in_cell(held.cell, held);
}

void EffectScan::note_item(const Reach& container, const Holding& item) {
  const std::string_view type = (item.traits & trait::kNone) != 0 ? "None" : item.annotation;
  for (const Source& source : container.itself.members()) {
    if (source.kind == Source::Kind::kOwnAttribute && !type.empty())
      found_.stored_items.emplace(source.name, type);
  }
}

void EffectScan::change(const Sources& sources) {
  const Sources objects = sources.without_code();
  changes_ += objects.empty() ? 0 : 1;
  found_.changed.add(objects);
}

void EffectScan::note_types(const Holding& handled) {
  const Sources sources = handled.reach.all();
  for (const Source& source : sources.members()) {
    if (source.kind == Source::Kind::kDefinition && is_type(definitions_[source.index]))
      add_once(found_.handled_types, definitions_[source.index]);
  }
  if (!handled.known.is_bound() || is_type(handled.known) || handled.known.is(Kind::kFunction) ||
      handled.known.is(Kind::kInstance))
    return;
  for (const Value& type : project_.code_in(machine_, handled.known).types)
    add_once(found_.handled_types, type);
}

DirectEffects scan_effects(Machine& machine, ProjectCode& project, const Value& function) {
  return EffectScan(machine, project, function).take();
}

}  // namespace everypath
