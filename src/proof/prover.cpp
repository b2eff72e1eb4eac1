#include "proof/prover.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "ir/flow.h"
#include "model/sequences/cursors.h"
#include "model/sequences/sequence.h"
#include "model/tables/table_cursor.h"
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

bool has_written_clauses(const ir::Loop& loop) {
  return !loop.invariants.empty() || !loop.measures.empty();
}

/// How many items a `for` loop is going to take, if its source tells.
std::optional<Int> extent_of(Machine& machine, const Frame& frame, const ir::Loop& loop) {
  if (loop.source == ir::kAbsent) return std::nullopt;
  const Value& source = frame.registers[loop.source];
  if (const std::optional<IndexedView> view = indexed_view(machine, source))
    return view->items.size();
  if (!source.is(Kind::kCursor)) return std::nullopt;
  const auto& cursor = machine.read<Cursor>(source);
  if (const auto* indexed = dynamic_cast<const IndexedCursor*>(&cursor))
    return indexed->extent(machine);
  const auto* entries = dynamic_cast<const TableCursor*>(&cursor);
  return entries ? std::optional(entries->size()) : std::nullopt;
}

bool extent_is_constant(Machine& machine, const LoopId& loop) {
  const std::optional<Int> extent = extent_of(machine, machine.frame(), loop.loop());
  return extent && extent->is_constant();
}

/// Whether a rough proof abstracts the loop from this round on.
bool is_worth_abstracting(Machine& machine, const LoopId& loop) {
  constexpr std::int64_t kFewRounds = 3;
  constexpr std::int64_t kFewConstantRounds = 12;
  constexpr std::int64_t kFewRoundsOfAModel = 64;
  constexpr std::int64_t kManyRounds = 256;
  const Frame& frame = machine.frame();
  const LoopProgress& progress = frame.loops[loop.index];
  const bool has_forked =
      progress.has_begun &&
      (progress.rounds.counted > 0 || progress.rounds.forks_before != machine.state().forks);
  const std::optional<Int> extent = extent_of(machine, frame, loop.loop());
  if (is_history_loop(frame.code())) return true;
  if (!extent)
    return has_forked || (loop.loop().source == ir::kAbsent && !frame.routine->is_model());
  const Interval rounds = machine.bounds(*extent);
  if (rounds.is_at_most(kFewRounds)) return false;
  if (!rounds.point() || !rounds.is_at_most(kManyRounds)) return true;
  return has_forked && (frame.routine->is_model() ? !rounds.is_at_most(kFewRoundsOfAModel)
                                                  : !rounds.is_at_most(kFewConstantRounds) ||
                                                        progress.rounds.counted >= kFewRounds);
}

/// Nothing where one of them may be no int.
std::optional<std::vector<Int>> written_measures(Machine& machine, const LoopId& loop) {
  std::vector<Int> measures;
  if (loop.loop().measures.empty()) return measures;
  const Frame& frame = machine.frame();
  const std::vector<NamedValue> variables = loop_variables(machine, frame, loop.loop());
  for (const ir::Clause& clause : loop.loop().measures) {
    const Summary summary(machine,
                          [&] { return call_clause(machine, clause, frame.module, variables); });
    const Bool is_no_int = summary.where([](const Ending& ending) {
      return Bool(!ending.is(Ending::Kind::kReturn) || !ending.value.is_integral());
    });
    if (!is_no_int.is_false()) return std::nullopt;
    summary.adopt(machine, summary.axioms());
    measures.push_back(summary.number());
  }
  return measures;
}

}  // namespace

/// How far the abstraction of one entry to a loop has come on this path.
struct Prover::Memo final : Counted {
  enum class Phase : std::uint8_t { kUnrolling, kToHavoc, kToSuppose, kInRound };

  Phase phase = Phase::kUnrolling;
  unsigned tries = 0;
  std::shared_ptr<LoopEffect> effect;
  std::vector<const SymbolicInput*> roots;
  std::optional<State> start_of_round;
  std::optional<std::vector<Int>> measures;  // as they were then
};

/// Runs one round on a copy of the frame, which has no caller, and ends the paths that leave it.
struct Prover::Probe final : Observer {
  Probe(const LoopId& probed, const LoopEffect& growing) : loop(probed.loop()), effect(&growing) {}

  void before_statement(Machine& machine) override { confine(machine); }
  void confine(Machine& machine) const {
    if (machine.policy().observer != this) return;  // in the constructor of an input
    const Frame* bottom = &machine.frame();
    while (bottom->caller) bottom = bottom->caller.get();
    if (bottom->at < loop.head || bottom->at >= loop.end)
      machine.end({.kind = Ending::Kind::kExcluded});
  }

  const ir::Loop& loop;
  const LoopEffect* effect;
  LoopEffect::Growth growth = LoopEffect::Growth::kNone;
  LoopEffect grown = *effect;
  bool has_closed_a_round = false;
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
  const bool is_written = abstractions_.written_loops && has_written_clauses(lowered);
  if (is_written && frame.routine->is_project()) return true;
  if (abstractions_.detail == Detail::kRough) return is_worth_abstracting(machine, loop);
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
    policy.effort = std::min(policy.effort, Effort::kQuantifierFree);
    policy.bounds.forks = Bounds::kNone;
    policy.observer = &probe;
    policy.drains_generator = false;
    const Override<Probe*> probing(probe_, &probe);
    for (std::size_t paths = 0; !waiting.empty(); ++paths) {
      State state = std::move(waiting.back());
      waiting.pop_back();
      machine.run(state, policy, waiting, [] { return Value::none(); });
      if (probe.growth == LoopEffect::Growth::kInexpressible || paths > kMostProbedPaths ||
          machine.work() > last_work_)
        return std::nullopt;
    }
    if (probe.growth == LoopEffect::Growth::kNone) {
      effect->has_rounds = probe.has_closed_a_round;
      return *effect;
    }
    effect = std::make_shared<LoopEffect>(std::move(probe.grown));
    effect->begin_anew(machine);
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
  const bool is_rough = abstractions_.detail == Detail::kRough;
  if (is_rough && earlier_tries == kMostTries && !extent_is_constant(machine, loop))
    machine.cut("in a loop whose changes cannot be described");
  std::optional<LoopEffect> effect =
      earlier_tries < kMostTries ? find_effect(machine, loop) : std::nullopt;
  // Where every round leaves the loop, as by a `yield`, the first is all that there is to follow.
  if (effect && (effect->has_rounds || !is_rough)) {
    memo->phase = Memo::Phase::kToHavoc;
    memo->effect = std::make_shared<LoopEffect>(std::move(*effect));
  }
  machine.frame().loops[loop.index].memo = memo;
}

void Prover::require_decrease(Machine& machine, const LoopId& loop, const Memo& memo) {
  const std::vector<ir::Clause>& clauses = loop.loop().measures;
  const std::optional<std::vector<Int>> now = written_measures(machine, loop);
  Bool falls = false;
  for (std::size_t at = now && memo.measures ? clauses.size() : 0; at-- > 0;) {
    const Int& before = (*memo.measures)[at];
    falls = (before >= 0 && (*now)[at] < before) || ((*now)[at] <= before && falls);
  }
  if (machine.decide(falls)) return;
  std::string text;
  for (const ir::Clause& clause : clauses) text += (text.empty() ? "" : ", ") + clause.text;
  machine.end(
      {.kind = Ending::Kind::kViolation,
       .where = {loop.code, clauses.front().span},
       .message = fmt::format("a round may start with `{}` below zero, or not lower it", text),
       .broken = Obligation::kTermination});
}

void Prover::close_round(Machine& machine, const LoopId& loop, const Memo& memo) {
  if (probe_ && probe_->effect == memo.effect.get()) {
    probe_->has_closed_a_round = true;
    probe_->growth = std::max(probe_->growth, probe_->grown.absorb(machine, memo.roots));
  } else if (!probe_) {
    // What the probes found is not trusted: each round must end as the head allowed for.
    if (LoopEffect(*memo.effect).absorb(machine, memo.roots) != LoopEffect::Growth::kNone) {
      machine.cut("where a round changes more than its abstraction covers");
    }
    establish(machine, loop, Moment::kAfterRound);
    if (loop.loop().measures.empty()) {
      cycles_.add(memo.effect, memo.effect->turn(machine, memo.roots, *memo.start_of_round));
    } else {
      require_decrease(machine, loop, memo);
    }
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
  if (machine.work() > last_work_) machine.cut("where there were too many paths");
  if (abstractions_.detail == Detail::kRough &&
      machine.state().notes.has(Note::Kind::kUnderApproximation))
    machine.cut("where some behaviour was left out");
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
    std::vector<const SymbolicInput*> roots = memo().effect->havoc(machine);
    for (const SymbolicInput* root : roots) calls_.note_hidden_objects(root->type());
    advance(Phase::kToSuppose).roots = std::move(roots);
    progress.is_abstract = true;
    machine.state().notes.add(
        {.kind = Note::Kind::kAbstraction,
         .text = "an invariant stands for the loop",
         .where = machine.location(),
         .is_written = has_written_clauses(loop.loop()) && machine.frame().routine->is_project()});
    machine.rest_on(kTermination);
  }
  if (memo().phase == Phase::kToSuppose) {
    if (!probe_) suppose(machine, loop);
    auto measures = probe_ ? std::nullopt : written_measures(machine, loop);
    State start = machine.snapshot();
    Memo& round = advance(Phase::kInRound);
    round.start_of_round = std::move(start);
    round.measures = std::move(measures);
  }
}

}  // namespace everypath
