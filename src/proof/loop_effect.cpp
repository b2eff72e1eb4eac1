#include "proof/loop_effect.h"

#include <algorithm>

#include "explore/search.h"
#include "ir/liveness.h"
#include "model/objects.h"
#include "model/sequences/cursors.h"

namespace everypath {
namespace {

bool is_sequence(const Value& value) {
  return value.is(Kind::kStr) || value.is(Kind::kBytes) || value.is(Kind::kTuple) ||
         value.is(Kind::kList) || value.is(Kind::kRange);
}

/// If the storage counts the rounds of a `for` loop: what that loop runs over.
std::optional<Value> counted_source(const State& state, const Storage& storage) {
  const Frame* frame = storage.kind == Storage::Kind::kRegister ? state.frame.get()
                       : storage.kind == Storage::Kind::kGeneratorRegister
                           ? suspended_frame(state, storage.object)
                           : nullptr;
  if (!frame) return std::nullopt;
  for (const ir::Loop& loop : frame->code().loops) {
    if (loop.taken == storage.slot && loop.head <= frame->at && frame->at < loop.end) {
      return frame->registers[loop.source];
    }
  }
  return std::nullopt;
}

/// That so many items can have been taken.
Bool within(Machine& machine, const Storage& storage, const Value& source, const Int& count) {
  if (storage.kind == Storage::Kind::kPosition) {
    const auto& cursor = machine.read<IndexedCursor>(Value(Kind::kCursor, storage.object));
    return count == 0 || cursor.has_item(machine, count - 1);
  }
  if (source.is(Kind::kRange)) return count == 0 || reaches(machine, source, count - 1);
  return is_sequence(source) ? reaches(machine, source, count - 1) : true;
}

}  // namespace

LoopEffect::LoopEffect(Machine& machine, std::size_t loop,
                       std::span<const ir::Clause* const> invariants)
    : entry_(machine.snapshot()),
      loop_(loop),
      live_(ir::live_registers(entry_.frame->code(), this->loop().head)) {
  for (const ir::Variable& variable : entry_.frame->code().variables) {
    const auto mentions_it = [&](const ir::Clause* clause) {
      return std::ranges::count(clause->code->parameters, variable.name, &ir::Parameter::name) > 0;
    };
    if (std::ranges::any_of(invariants, mentions_it)) live_[variable.slot] = true;
  }
  add_assigned_variables();
  drop_claims_that_fail_on_entry(machine);
}

bool LoopEffect::add(const Storage& storage) {
  if (std::ranges::count(changes_, storage, &Change::storage) > 0) return true;
  // No shape says which of two new attributes came first.
  const auto is_rival = [&](const Change& change) {
    return change.storage.object == storage.object && extends_an_order(entry_, change.storage);
  };
  if (extends_an_order(entry_, storage) && std::ranges::any_of(changes_, is_rival)) return false;
  const std::vector<const Origin*> no_roots;
  Generalizer generalizer(entry_.heap, entry_.heap, no_roots);
  ShapeRef shape = shape_of(generalizer, entry_, storage);
  if (!shape) return false;
  changes_.push_back({storage, std::move(shape)});
  return true;
}

void LoopEffect::add_assigned_variables() {
  const Frame& frame = *entry_.frame;
  for (ir::Address at = loop().head; at < loop().end; ++at) {
    const ir::Instruction& instruction = frame.code().instructions[at];
    if (instruction.opcode == ir::Opcode::kStoreGlobal) {
      add({.kind = Storage::Kind::kAttribute,
           .object = frame.module.ref(),
           .name = frame.routine->names[instruction.index]});
    } else if (instruction.target != ir::kAbsent && live_[instruction.target]) {
      add({.slot = instruction.target});
    } else if (instruction.target != ir::kAbsent) {
      dead_but_assigned_.push_back(instruction.target);
    }
  }
}

std::vector<LoopEffect::Claim> LoopEffect::claims(Machine& machine) const {
  const State& now = machine.state();
  const auto progress = [&](const Storage& counter) {
    return content_of(now, counter).as_int() - content_of(entry_, counter).as_int();
  };
  std::vector<Claim> all;
  for (std::size_t at = 0; at < changes_.size(); ++at) {
    const Storage& storage = changes_[at].storage;
    const std::optional<Value> source = counted_source(now, storage);
    if (storage.kind == Storage::Kind::kItems) {
      all.push_back({{at, Trait::kKeepsLength},
                     content_of(now, storage).as<SequenceNode>().size ==
                         content_of(entry_, storage).as<SequenceNode>().size});
    } else if ((source || storage.kind == Storage::Kind::kPosition) &&
               changes_[at].shape->form == Shape::Form::kInt) {
      const Int count = content_of(now, storage).as_int();
      all.push_back({{at, Trait::kNotNegative}, progress(storage) >= 0});
      all.push_back(
          {{at, Trait::kWithinSource}, within(machine, storage, source.value_or(Value()), count)});
      if (loop().taken != ir::kAbsent) {
        all.push_back(
            {{at, Trait::kInStep}, progress(storage) == progress({.slot = loop().taken})});
      }
    }
  }
  std::erase_if(all, [&](const Claim& claim) { return refuted_.contains(claim.about); });
  return all;
}

void LoopEffect::drop_claims_that_fail_on_entry(Machine& machine) {
  State entry = entry_;
  std::vector<State> unused;
  const Rc<Frame> frame = std::exchange(entry.frame, {});
  machine.run(entry, {.collects_garbage = false}, unused, [&] {
    machine.state().frame = frame;
    for (const Claim& claim : claims(machine)) {
      if (!machine.entails(claim.fact)) refuted_.insert(claim.about);
    }
    machine.state().frame = {};
    return Value::none();
  });
}

LoopEffect::Growth LoopEffect::absorb(Machine& machine, const std::vector<const Origin*>& roots) {
  const State& now = machine.state();
  std::optional<std::vector<Storage>> changed = changes_on_heap(entry_, now);
  if (!changed) return Growth::kInexpressible;
  for (ir::Register slot = 0; slot < live_.size(); ++slot) {
    if (live_[slot] && !same(now.frame->registers[slot], entry_.frame->registers[slot])) {
      changed->push_back({.slot = slot});
    }
  }
  const std::size_t known = changes_.size();
  for (const Storage& storage : *changed) {
    if (!add(storage)) return Growth::kInexpressible;
  }
  bool grew = changes_.size() > known;
  if (grew) drop_claims_that_fail_on_entry(machine);

  Generalizer generalizer(now.heap, entry_.heap, roots);
  for (Change& change : changes_) {
    const ShapeRef shape = shape_of(generalizer, now, change.storage);
    if (!shape) return Growth::kInexpressible;
    if (includes(change.shape, shape)) continue;
    change.shape = widen(change.shape, shape);
    grew = true;
  }
  if (grew) return Growth::kGrew;  // the claims were not yet made of all that changes
  for (const Claim& claim : claims(machine)) {
    if (machine.entails(claim.fact)) continue;
    refuted_.insert(claim.about);
    grew = true;
  }
  return grew ? Growth::kGrew : Growth::kNone;
}

std::string LoopEffect::name_of(const Storage& storage) const {
  if (storage.kind == Storage::Kind::kAttribute) return std::string(storage.name.text());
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

std::vector<const Origin*> LoopEffect::havoc(Machine& machine) const {
  std::vector<const Origin*> roots;
  std::vector<Value> contents;
  for (const Change& change : changes_) {
    const std::string name = name_of(change.storage);
    roots.push_back(&machine.new_root(Root::Role::kAbstraction, name,
                                      fmt::format("{} in an arbitrary round of the loop at line {}",
                                                  name, machine.location().span.line),
                                      change.shape));
    contents.push_back(symbolic_value(machine, *roots.back()));
  }
  for (const ir::Register slot : dead_but_assigned_) machine.frame().registers[slot] = {};
  for (std::size_t at = 0; at < changes_.size(); ++at)
    replace(machine, changes_[at].storage, contents[at]);
  machine.commit();
  for (const Claim& claim : claims(machine)) {
    machine.state().path = machine.state().path.with(claim.fact, Role::kAssumption);
  }
  return roots;
}

}  // namespace everypath
