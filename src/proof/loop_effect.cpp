#include "proof/loop_effect.h"

#include <algorithm>

#include "ir/liveness.h"
#include "model/abstraction/renewal.h"
#include "model/objects.h"
#include "model/sequences/views.h"
#include "model/tables/hash_table.h"
#include "support/ranges.h"

namespace everypath {
namespace {

/// A collaborator's answers are a tuple here, but the real one may go on for ever.
bool counts_answers(const State& state, const Storage& storage) {
  if (storage.kind != Storage::Kind::kAttribute || storage.name != "given") return false;
  const auto* holder = dynamic_cast<const Instance*>(&state.heap.at(storage.object));
  return holder && holder->attributes.find("answers");
}

}  // namespace

LoopEffect::LoopEffect(Machine& machine, std::size_t loop,
                       std::span<const ir::Clause* const> invariants)
    : entry_(machine.snapshot()),
      loop_(loop),
      detail_(machine.detail()),
      live_(ir::live_registers(entry_.frame->code(), this->loop().head)) {
  for (const ir::Variable& variable : entry_.frame->code().variables) {
    const auto mentions_it = [&](const ir::Clause* clause) {
      return contains(clause->code->parameters, variable.name, &ir::Parameter::name);
    };
    if (std::ranges::any_of(invariants, mentions_it)) live_[variable.slot] = true;
  }
  add_assigned_variables(machine);
  drop_claims_that_fail_on_entry(machine);
}

Generalizer LoopEffect::generalizer(Machine& machine, const State& state,
                                    const std::vector<const SymbolicInput*>& roots) const {
  if (detail_ == Detail::kExact) return {state.heap, entry_.heap, roots};
  Generalizer::BoundsOf bounds;
  if (detail_ == Detail::kRough)
    bounds = [&](const Int& number) { return machine.solver().bounds(state.path, number); };
  return {state.heap, entry_.heap, horizon(), std::move(bounds)};
}

bool LoopEffect::add(Machine& machine, const Storage& storage) {
  const auto covers_it = [&](const Change& change) {
    return change.storage == storage ||
           (storage.kind == Storage::Kind::kValue && change.storage.object == storage.object &&
            change.storage.kind == Storage::Kind::kEntries);
  };
  if (std::ranges::any_of(changes_, covers_it)) return true;
  // No type says which of two new attributes came first.
  const auto is_rival = [&](const Change& change) {
    return change.storage.object == storage.object && extends_an_order(entry_, change.storage);
  };
  if (extends_an_order(entry_, storage) && std::ranges::any_of(changes_, is_rival)) return false;
  Generalizer at_entry = generalizer(machine, entry_, {});
  SymbolicTypeRef type = symbolic_type_of(at_entry, entry_, storage);
  if (!type) return false;
  std::erase_if(changes_, [&](const Change& change) {
    return storage.kind == Storage::Kind::kEntries && change.storage.object == storage.object &&
           change.storage.kind == Storage::Kind::kValue;
  });
  changes_.push_back({storage, std::move(type)});
  return true;
}

void LoopEffect::add_assigned_variables(Machine& machine) {
  const Frame& frame = *entry_.frame;
  for (ir::Address at = loop().head; at < loop().end; ++at) {
    const ir::Instruction& instruction = frame.code().instructions[at];
    if (instruction.opcode == ir::Opcode::kStoreGlobal) {
      add(machine, {.kind = Storage::Kind::kAttribute,
                    .object = frame.module.ref(),
                    .name = frame.routine->names[instruction.index]});
    } else if (instruction.target != ir::kAbsent && live_[instruction.target]) {
      add(machine, {.slot = instruction.target});
    } else if (instruction.target != ir::kAbsent) {
      dead_but_assigned_.push_back(instruction.target);
    }
  }
}

std::optional<std::vector<Storage>> LoopEffect::changes_in(const State& now) const {
  std::optional<std::vector<Storage>> changed = detail_ == Detail::kExact
                                                    ? changes_on_heap(entry_, now)
                                                    : changes_on_heap(entry_, now, horizon());
  for (ir::Register slot = 0; changed && slot < live_.size(); ++slot) {
    if (live_[slot] && !same(now.frame->registers[slot], entry_.frame->registers[slot]))
      changed->push_back({.slot = slot});
  }
  return changed;
}

LoopEffect::Growth LoopEffect::absorb(Machine& machine,
                                      const std::vector<const SymbolicInput*>& roots) {
  const State& now = machine.state();
  const std::optional<std::vector<Storage>> changed = changes_in(now);
  if (!changed) return Growth::kInexpressible;
  bool has_new_storages = false;
  for (const Storage& storage : *changed) {
    const bool is_known = contains(changes_, storage, &Change::storage);
    if (!add(machine, storage)) return Growth::kInexpressible;
    has_new_storages |= !is_known && contains(changes_, storage, &Change::storage);
  }

  bool grew = has_new_storages;
  Generalizer after_round = generalizer(machine, now, roots);
  for (Change& change : changes_) {
    const SymbolicTypeRef type = symbolic_type_of(after_round, now, change.storage);
    if (!type) return Growth::kInexpressible;
    if (includes(change.type, type)) continue;
    change.type = widen(change.type, type);
    grew = true;
  }
  // The claims about a storage that the round began without have not been assumed.
  is_complete_ = is_complete_ && !has_new_storages;
  if (is_complete_ && (!grew || detail_ == Detail::kRough))
    grew = drop_failing_claims(machine) || grew;
  return grew ? Growth::kGrew : Growth::kNone;
}

void LoopEffect::begin_anew(Machine& machine) {
  is_complete_ = true;
  drop_claims_that_fail_on_entry(machine);
}

std::string LoopEffect::name_of(const Storage& storage) const {
  if (storage.kind == Storage::Kind::kAttribute) return std::string(storage.name.text());
  if (storage.kind == Storage::Kind::kUnread) return "value";
  const Frame& frame = *entry_.frame;
  if (storage.kind == Storage::Kind::kRegister && storage.slot == loop().taken) return "index";
  for (const ir::Variable& variable : frame.code().variables) {
    const Value& held = frame.registers[variable.slot];
    const bool names_it = storage.kind == Storage::Kind::kRegister
                              ? variable.slot == storage.slot
                              : held.is_on_heap() && held.ref() == storage.object;
    if (names_it) return variable.name;
  }
  return "value";
}

void LoopEffect::renew_unread(Machine& machine, const Change& change,
                              const SymbolicInput& root) const {
  const SymbolicInput& place = *change.storage.place;
  const SymbolicInput* content = &root;
  while (content->arity() < place.arity()) content = &content->part(0);
  const SymbolicInput* lengths = change.refuted.contains(Trait::kKeepsLengths)
                                     ? content
                                     : renewal_of(entry_.heap, place).lengths;
  renew(machine.heap(), place, {content, lengths});
}

std::vector<const SymbolicInput*> LoopEffect::havoc(Machine& machine) const {
  std::vector<const SymbolicInput*> roots;
  for (const Change& change : changes_) {
    const bool is_unread = change.storage.kind == Storage::Kind::kUnread;
    SymbolicTypeRef type = change.type;
    for (unsigned depth = is_unread ? change.storage.place->arity() : 0; depth > 0; --depth)
      type = SymbolicType::sequence(Kind::kTuple, type);
    const std::string name = name_of(change.storage);
    roots.push_back(&machine.new_root(Root::Role::kAbstraction, name,
                                      fmt::format("{} in an arbitrary round of the loop at line {}",
                                                  name, machine.location().span.line),
                                      type));
    if (is_unread) renew_unread(machine, change, *roots.back());
  }
  std::vector<Value> contents(changes_.size());
  for (std::size_t at = 0; at < changes_.size(); ++at) {
    if (changes_[at].storage.kind == Storage::Kind::kUnread) continue;
    // An object that is named is still known to be a mere copy at the end of the round.
    const SymbolicInput& chosen = chosen_option(machine, *roots[at]);
    contents[at] = chosen.type().is_interchangeable ? symbolic_item(machine, chosen, {})
                                                    : symbolic_value(machine, chosen);
  }
  for (const ir::Register slot : dead_but_assigned_) machine.frame().registers[slot] = {};
  for (std::size_t at = 0; at < changes_.size(); ++at) {
    const Storage& storage = changes_[at].storage;
    if (storage.kind == Storage::Kind::kEntries &&
        !changes_[at].refuted.contains(Trait::kKeepsKeys)) {
      auto& table = machine.edit<HashTable>(Value(storage.kind_of_table, storage.object));
      table.assign_alike(machine.read<HashTable>(contents[at]));
    } else if (storage.kind != Storage::Kind::kUnread) {
      replace(machine, storage, contents[at]);
    }
  }
  machine.commit();
  assume_claims(machine);
  return roots;
}

Turn LoopEffect::turn(Machine& machine, const std::vector<const SymbolicInput*>& roots,
                      const State& start) const {
  const State& now = machine.state();
  const Value source = loop().source == ir::kAbsent ? Value() : now.frame->registers[loop().source];
  if (is_sequence(source) && !source.is(Kind::kList)) return {.is_known_to_end = true};
  Turn turn{.state = machine.snapshot(),
            .first_fact = start.path.size(),
            .horizon = horizon(),
            .makes_choices = now.choices_made != start.choices_made};
  for (std::size_t at = 0; at < changes_.size(); ++at) {
    const Storage& storage = changes_[at].storage;
    if (storage.kind == Storage::Kind::kUnread || counts_answers(now, storage)) continue;
    turn.follow(*roots[at], quantity_of(now, storage));
    // The guard of a generator's own loop may speak of another abstraction's symbols.
    const std::optional<Value> counted = counted_source(start, storage);
    const std::optional<Int> count = quantity_of(start, storage);
    if (counted && count && is_sequence(*counted))
      turn.measures.push_back(items_of(machine, *counted).size() - *count);
  }
  return turn;
}

}  // namespace everypath
