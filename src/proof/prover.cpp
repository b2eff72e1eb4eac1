#include "proof/prover.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "ir/flow.h"
#include "model/sequence.h"
#include "support/override.h"

namespace everypath {
namespace {

/// The first rounds often differ from the rest: a generator starts, a variable gets its type.
constexpr unsigned kMostTries = 3;
constexpr unsigned kMostWidenings = 12;
constexpr std::size_t kMostProbedPaths = 2048;

/// A round that first read a deferred value from a variable would seem to change that.
void undefer_what_a_loop_reads(Machine& machine, const LoopId& loop) {
  const std::vector<bool> live = ir::live_registers(*loop.code, loop.loop().head);
  for (ir::Register slot = 0; slot < live.size(); ++slot) {
    if (live[slot] && machine.frame().registers[slot].is(Kind::kDeferred))
      machine.undefer_register(slot);
  }
}

}  // namespace

/// How far the abstraction of one entry to a loop has come on this path.
struct Prover::Memo final : Counted {
  enum class Phase : std::uint8_t { kUnrolling, kToHavoc, kToSuppose, kInRound };

  Phase phase = Phase::kUnrolling;
  unsigned tries = 0;
  std::shared_ptr<LoopEffect> effect;
  std::vector<const Origin*> roots;
  std::optional<State> start_of_round;
};

/// Runs one round on a copy of the frame, which has no caller, and ends the paths that leave it.
struct Prover::Probe final : Observer {
  Probe(const LoopId& probed, const LoopEffect& growing) : loop(probed.loop()), effect(&growing) {}

  void before_statement(Machine& machine) override { confine(machine); }
  void confine(Machine& machine) const {
    const Frame* bottom = &machine.frame();
    while (bottom->caller) bottom = bottom->caller.get();
    if (bottom->at < loop.head || bottom->at >= loop.end)
      machine.end({.kind = Ending::Kind::kExcluded});
  }

  const ir::Loop& loop;
  const LoopEffect* effect;
  LoopEffect::Growth growth = LoopEffect::Growth::kNone;
  LoopEffect grown = *effect;
};

std::optional<Value> Prover::on_entry(Machine& machine) {
  if (probe_) {
    probe_->confine(machine);
  } else {
    ClauseChecker::on_entry(machine);
  }
  return calls_.stand_in(machine);
}

std::vector<const ir::Clause*> Prover::invariants_of(const LoopId& loop) const {
  std::vector<const ir::Clause*> clauses;
  for (const ir::Clause& clause : loop.loop().invariants) clauses.push_back(&clause);
  if (const auto given = abstractions_.loops.find(loop); given != abstractions_.loops.end()) {
    for (const ir::Clause& clause : given->second) clauses.push_back(&clause);
  }
  return clauses;
}

bool Prover::abstracts(Machine& machine, const LoopId& loop) const {
  const Frame& frame = machine.frame();
  const ir::Loop& lowered = loop.loop();
  const bool is_written = abstractions_.written_loops && !lowered.invariants.empty();
  if (is_written && frame.routine->is_project()) return true;
  if (!is_written && !abstractions_.loops.contains(loop)) return false;
  // The same loop may elsewhere run over a few known items, which says more than any invariant.
  constexpr std::int64_t kFew = 8;
  const std::optional<IndexedView> source =
      lowered.source == ir::kAbsent ? std::nullopt
                                    : indexed_view(machine, frame.registers[lowered.source]);
  return !source || frame.routine->is_project() ||
         !machine.bounds(source->items.size()).is_at_most(kFew);
}

void Prover::establish(Machine& machine, const LoopId& loop, Moment moment) {
  const Frame& frame = machine.frame();
  const std::vector<NamedValue> variables = loop_variables(machine, frame, loop.loop());
  for (const ir::Clause* clause : invariants_of(loop)) {
    require(machine, *clause, frame.module, variables, Obligation::kInvariant,
            {loop.code, clause->span}, moment == Moment::kEntry ? "on entry" : "after a round");
  }
}

void Prover::suppose(Machine& machine, const LoopId& loop) {
  const Frame& frame = machine.frame();
  const std::vector<NamedValue> variables = loop_variables(machine, frame, loop.loop());
  for (const ir::Clause* clause : invariants_of(loop)) {
    machine.assume(clause_holds(machine, *clause, frame.module, variables));
  }
}

bool Prover::rules_out(Machine& machine, const Leaf& leaf) { return is_ruled_out(machine, leaf); }

std::optional<LoopEffect> Prover::find_effect(Machine& machine, const LoopId& loop) {
  auto effect = std::make_shared<LoopEffect>(machine, loop.index, invariants_of(loop));
  for (unsigned widenings = 0; widenings < kMostWidenings; ++widenings) {
    auto memo = make_rc<Memo>();
    memo->phase = Memo::Phase::kToHavoc;
    memo->effect = effect;
    std::vector<State> waiting{effect->entry()};
    waiting[0].frame.edit().caller = {};
    waiting[0].frame->loops[loop.index].memo = memo;

    Probe probe(loop, *effect);
    Policy policy = machine.policy();
    policy.effort = Effort::kQuantifierFree;
    policy.bounds.forks = Bounds::kNone;
    policy.observer = &probe;
    policy.drains_generator = false;
    const Override<Probe*> probing(probe_, &probe);
    for (std::size_t paths = 0; !waiting.empty(); ++paths) {
      State state = std::move(waiting.back());
      waiting.pop_back();
      machine.run(state, policy, waiting, [] { return Value::none(); });
      if (probe.growth == LoopEffect::Growth::kInexpressible || paths > kMostProbedPaths)
        return std::nullopt;
    }
    if (probe.growth == LoopEffect::Growth::kNone) return *effect;
    effect = std::make_shared<LoopEffect>(std::move(probe.grown));
  }
  return std::nullopt;
}

void Prover::enter(Machine& machine, const LoopId& loop, unsigned earlier_tries) {
  undefer_what_a_loop_reads(machine, loop);
  const bool has_begun = machine.frame().loops[loop.index].has_begun;
  if (!probe_) establish(machine, loop, has_begun ? Moment::kAfterRound : Moment::kEntry);
  machine.commit();
  auto memo = make_rc<Memo>();
  memo->tries = earlier_tries + 1;
  if (std::optional<LoopEffect> effect =
          earlier_tries < kMostTries ? find_effect(machine, loop) : std::nullopt) {
    memo->phase = Memo::Phase::kToHavoc;
    memo->effect = std::make_shared<LoopEffect>(std::move(*effect));
  }
  machine.frame().loops[loop.index].memo = memo;
}

void Prover::close_round(Machine& machine, const LoopId& loop, const Memo& memo) {
  if (probe_ && probe_->effect == memo.effect.get()) {
    probe_->growth = std::max(probe_->growth, probe_->grown.absorb(machine, memo.roots));
  } else if (!probe_) {
    // What the probes found is not trusted: each round must end as the head allowed for.
    if (LoopEffect(*memo.effect).absorb(machine, memo.roots) != LoopEffect::Growth::kNone) {
      machine.cut("where a round changes more than its abstraction covers");
    }
    establish(machine, loop, Moment::kAfterRound);
  }
  machine.end({.kind = Ending::Kind::kHalt, .message = "the invariant is preserved"});
}

const State* Prover::start_of_round(const Frame& frame) {
  const ir::Instruction& instruction = frame.instruction();
  if (instruction.opcode != ir::Opcode::kLoopHead) return nullptr;
  const auto* memo = static_cast<const Memo*>(frame.loops[instruction.index].memo.get());
  return memo && memo->start_of_round ? &*memo->start_of_round : nullptr;
}

void Prover::on_loop_head(Machine& machine, std::size_t index) {
  using Phase = Memo::Phase;
  if (probe_) probe_->confine(machine);
  const LoopId loop{&machine.frame().code(), index};
  LoopProgress& progress = machine.frame().loops[index];
  const auto memo = [&]() -> const Memo& { return static_cast<const Memo&>(*progress.memo); };
  const auto advance = [&](Phase phase) -> Memo& {
    auto next = make_rc<Memo>(memo());
    next->phase = phase;
    progress.memo = next;
    return *next;
  };

  if (!progress.memo && !abstracts(machine, loop)) {
    if (!probe_) ClauseChecker::on_loop_head(machine, index);
    return;
  }
  if (!progress.memo || memo().phase == Phase::kUnrolling) {
    enter(machine, loop, progress.memo ? memo().tries : 0);
  } else if (memo().phase == Phase::kInRound) {
    close_round(machine, loop, memo());
  }
  if (memo().phase == Phase::kToHavoc) {
    std::vector<const Origin*> roots = memo().effect->havoc(machine);
    for (const Origin* root : roots) calls_.note_hidden_objects(root->shape());
    advance(Phase::kToSuppose).roots = std::move(roots);
    progress.is_abstract = true;
    machine.state().notes.add(
        {.kind = Note::Kind::kAbstraction,
         .text = "an invariant stands for the loop",
         .where = machine.location(),
         .is_written = !loop.loop().invariants.empty() && machine.frame().routine->is_project()});
    machine.rest_on(kTermination);
  }
  if (memo().phase == Phase::kToSuppose) {
    if (!probe_) suppose(machine, loop);
    State start = machine.snapshot();
    advance(Phase::kInRound).start_of_round = std::move(start);
  }
}

}  // namespace everypath
