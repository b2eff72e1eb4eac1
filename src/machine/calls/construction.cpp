// Running the constructor of an input in the middle of the instruction that first reads it.

#include <algorithm>
#include <utility>
#include <vector>

#include "machine/machine.h"
#include "model/memory/reachability.h"

namespace everypath {
namespace {

/// A constructor that reads its arguments may start another, on the native stack.
constexpr std::uint32_t kDeepestConstruction = 32;
constexpr std::uint32_t kShallowestConstruction = 3;

void take_knowledge(const State& from, State& to) {
  to.path = from.path;
  to.notes = from.notes;
  to.next_serial = from.next_serial;
  to.has_symbols = from.has_symbols;
}

/// To the program, an input was always as its constructor left it.
void forget_edits(Heap& heap, const Heap& before, const Value& made) {
  std::vector<Ref> edited;
  Reachability(heap).add(made, [&](const Value& object) {
    if (before.holds(object.ref())) return false;
    if (heap.at(object.ref()).is_edited) edited.push_back(object.ref());
    return true;
  });
  for (const Ref ref : edited) heap.edit(ref).is_edited = false;
}

}  // namespace

/// A fork there repeats the outer instruction, and the construction with it.
void Machine::decide_in_outer_run(FunctionRef<void()> decide) {
  struct Visit {
    Machine& machine;
    Run& inner;
    ~Visit() { machine.run_ = &inner; }
  };
  Run& inner = *run_;
  take_knowledge(*inner.state, *inner.outer->state);
  const Visit visit{*this, inner};
  run_ = inner.outer;
  inner.has_ended_outer = true;
  decide();
  inner.has_ended_outer = false;
  take_knowledge(*inner.outer->state, *inner.state);
  ++inner.state->forks;  // also for an answer that is replayed, so that loops end alike each time
}

Value Machine::construct(const Value& callee, Values arguments, Keywords keywords,
                         FunctionRef<std::string()> part) {
  const unsigned depth = run_->construction_depth + 1;
  if (depth > std::clamp(policy().bounds.unroll, kShallowestConstruction, kDeepestConstruction))
    cut(fmt::format("inside the constructors of {}", part()));
  journal();
  State inner = state();
  inner.frame = {};
  Policy rules{.bounds = policy().bounds,
               .effort = policy().effort,
               .detail = policy().detail,
               .choices = policy().choices};
  rules.bounds.forks = Bounds::kNone;
  rules.collects_garbage = false;
  // To a fuzzer, getting further through a constructor is progress.
  rules.traces_all_code = policy().traces_all_code;
  rules.traces_operations = policy().traces_operations;
  if (rules.traces_all_code) rules.observer = policy().observer;
  if (rules.detail == Detail::kRough) rules.verifier = policy().verifier;
  std::vector<State> siblings;
  Run run{.state = &inner, .policy = &rules, .siblings = &siblings, .construction_depth = depth};
  Ending ending = run_within(run, [&] { return call(callee, arguments, keywords); });

  if (!run.has_ended_outer) take_knowledge(inner, state());
  switch (ending.kind) {
    case Ending::Kind::kReturn:
      break;
    case Ending::Kind::kCut:
      if (!run.has_ended_outer) cut(std::move(ending.message));
      end(std::move(ending));
    case Ending::Kind::kUnsupported:
      if (ending.message.find(kCannotBeBuilt) == std::string::npos)
        ending.message = fmt::format("{}{}{}", part(), kCannotBeBuilt, ending.message);
      end(std::move(ending));
    case Ending::Kind::kInfeasible:
      end(std::move(ending));
    case Ending::Kind::kViolation:
      // The proof has supposed the invariant.
      if (rules.verifier && ending.broken != Obligation::kPrecondition)
        cut(fmt::format("at a clause that a constructor of {} breaks", part()));
      [[fallthrough]];
    default:
      end({.kind = Ending::Kind::kExcluded, .lacks_input = true});
  }
  forget_edits(inner.heap, heap(), ending.value);
  heap() = std::move(inner.heap);
  state().may_owe_cleanup = inner.may_owe_cleanup;
  return std::move(ending.value);
}

const Value& Machine::undefer_register(ir::Register slot) {
  Value made = undefer(*this, Value(frame().registers[slot]));
  commit();
  return frame().registers[slot] = std::move(made);
}

}  // namespace everypath
