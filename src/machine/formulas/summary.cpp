#include "machine/formulas/summary.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "machine/calls/contracts.h"
#include "machine/lifetimes/dropped_generators.h"
#include "model/memory/reachability.h"
#include "support/override.h"

namespace everypath {
namespace {

/// Past so many paths, the rest of a fragment counts as cut.
constexpr std::size_t kMostLeaves = 4096;
constexpr std::uint32_t kLeastUnroll = 8;

bool is_obstacle(const Ending& ending) {
  return ending.is(Ending::Kind::kCut) || ending.is(Ending::Kind::kUnsupported);
}

bool leaves_no_trace(const State& before, const State& after) {
  return after.choices_made == before.choices_made &&
         after.heap.changed_since(before.heap).empty() &&
         !has_edited_unread_object(before.heap, after.heap) &&
         generators_with_cleanup(after) == generators_with_cleanup(before);
}

/// Notices what a formula would hide from the verifier of the run around it: the preconditions and
/// invariants of the functions that the fragment calls.
class ClauseWatch final : public Verifier {
 public:
  explicit ClauseWatch(Verifier* outer)
      : outer_(dynamic_cast<ClauseWatch*>(outer)), is_on_(outer && outer->checks_clauses()) {}

  std::optional<Value> on_entry(Machine& machine) override {
    const Frame& frame = machine.frame();
    const ir::Code& code = frame.code();
    if (!frame.routine->is_project()) return std::nullopt;
    if (code.is_summary) {
      machine.unsupported("a clause that calls {}, whose body is `...`, is not modelled",
                          code.name);
    }
    if (is_on_ && !meets_precondition(machine)) notice();
    return std::nullopt;
  }

  void on_loop_head(Machine& machine, std::size_t loop) override {
    const Frame& frame = machine.frame();
    if (is_on_ && frame.routine->is_project() && !frame.code().loops[loop].invariants.empty())
      notice();
  }

  [[nodiscard]] bool checks_clauses() const override { return is_on_; }
  [[nodiscard]] bool has_noticed() const { return has_noticed_; }

 private:
  bool meets_precondition(Machine& machine) {
    const std::optional<Precondition> required = precondition_of(machine, machine.frame());
    if (!required) return true;
    const Override<bool> inside_a_clause(is_on_, false);
    return std::ranges::all_of(required->contract->pre, [&](const ir::Clause& clause) {
      const Summary summary(machine, [&] {
        return call_clause(machine, clause, required->contract.module, required->variables);
      });
      return machine.entails(implies(summary.axioms(), summary.returns(true)));
    });
  }

  void notice() {
    for (ClauseWatch* watch = this; watch; watch = watch->outer_) watch->has_noticed_ = true;
  }

  ClauseWatch* outer_;
  bool is_on_;
  bool has_noticed_ = false;
};

Policy local_policy(const Policy& outer, ClauseWatch& watch) {
  Policy policy{.bounds = outer.bounds,
                .effort = std::min(outer.effort, Effort::kQuantifierFree),
                .detail = outer.detail,
                .verifier = &watch};
  policy.bounds.unroll = std::max(outer.bounds.unroll, kLeastUnroll);
  policy.bounds.prelude_unroll = std::max(outer.bounds.prelude_unroll, kLeastUnroll);
  policy.bounds.forks = Bounds::kNone;
  policy.choices = outer.choices;
  policy.is_fragment = true;
  return policy;
}

}  // namespace

Summary::Summary(Machine& machine, Action fragment, const Hypothesis& hypothesis) {
  const State& outer = machine.state();
  State start = outer;
  start.frame = {};
  start.notes = {};
  start.path = outer.path.with(hypothesis.condition, Role::kAssumption);
  if (hypothesis.binder) start.binders.push_back(*hypothesis.binder);
  const std::size_t first_fact = start.path.size();
  ClauseWatch watch(machine.policy().verifier);
  const Policy policy = local_policy(machine.policy(), watch);
  next_serial_ = outer.next_serial;

  std::vector<State> waiting;
  waiting.push_back(std::move(start));
  while (!waiting.empty()) {
    State state = std::move(waiting.back());
    waiting.pop_back();
    Ending ending = leaves_.size() < kMostLeaves
                        ? machine.run(state, policy, waiting, fragment)
                        : Ending{.kind = Ending::Kind::kCut,
                                 .where = machine.location(),
                                 .message = "where a formula would need too many cases"};
    if (ending.is(Ending::Kind::kInfeasible)) continue;
    next_serial_ = std::max(next_serial_, state.next_serial);
    is_pure_ = is_pure_ && leaves_no_trace(outer, state);
    for (Note& note : state.notes.all()) {
      if (note.kind != Note::Kind::kUndecidedBranch) notes_.push_back(std::move(note));
    }
    leaves_.push_back({state.path.facts(first_fact), std::move(ending)});
  }
  is_pure_ = is_pure_ && !watch.has_noticed();
}

std::vector<const Summary::Leaf*> Summary::all_leaves() const {
  std::vector<const Leaf*> all;
  for (const Leaf& leaf : leaves_) all.push_back(&leaf);
  return all;
}

/// Rebuilds the tree of decisions from its paths, which agree on the facts before `position`.
template <typename T>
T Summary::fold(Leaves leaves, std::size_t position, FunctionRef<T(const Leaf&)> at_leaf,
                FunctionRef<T(const Fact&, T)> at_fact) {
  if (leaves.empty()) return T();
  const Leaf& first = *leaves.front();
  if (position >= first.facts.size()) return at_leaf(first);
  const Fact& fact = first.facts[position];
  std::vector<const Leaf*> agreeing;
  std::vector<const Leaf*> others;
  for (const Leaf* leaf : leaves) {
    const bool agrees =
        position < leaf->facts.size() && same(leaf->facts[position].condition, fact.condition);
    (agrees ? agreeing : others).push_back(leaf);
  }
  T here = at_fact(fact, fold(agreeing, position + 1, at_leaf, at_fact));
  if (others.empty()) return here;
  if (fact.role != Role::kBranch)
    throw std::logic_error("paths differ in more than their branches");
  return select(fact.condition, here, fold(others, position, at_leaf, at_fact));
}

Bool Summary::where(FunctionRef<Bool(const Ending&)> test) const {
  const auto at_leaf = [&](const Leaf& leaf) {
    return leaf.ending.lacks_input ? Bool(false) : test(leaf.ending);
  };
  if (leaves_.size() == 1) return at_leaf(leaves_[0]);
  return fold<Bool>(all_leaves(), 0, at_leaf, [](const Fact& /*fact*/, Bool rest) { return rest; });
}

Int Summary::number() const {
  return fold<Int>(
      all_leaves(), 0,
      [](const Leaf& leaf) { return leaf.ending.lacks_input ? Int() : leaf.ending.value.as_int(); },
      [](const Fact& /*fact*/, Int rest) { return rest; });
}

Bool Summary::axioms() const {
  if (leaves_.empty()) return true;
  if (leaves_[0].facts.empty()) return !leaves_[0].ending.lacks_input;
  return fold<Bool>(
      all_leaves(), 0, [](const Leaf& leaf) { return Bool(!leaf.ending.lacks_input); },
      [](const Fact& fact, Bool rest) {
        return fact.role == Role::kBranch ? rest : fact.condition && rest;
      });
}

Bool Summary::returns(bool truth) const {
  return where([&](const Ending& ending) -> Bool {
    if (!ending.is(Ending::Kind::kReturn) || !ending.value.is(Kind::kBool)) return false;
    return truth ? ending.value.as_bool() : !ending.value.as_bool();
  });
}

Bool Summary::raises() const {
  return where([](const Ending& ending) { return Bool(ending.is(Ending::Kind::kException)); });
}

Bool Summary::is_stuck() const {
  return where([](const Ending& ending) { return Bool(is_obstacle(ending)); });
}

const Ending* Summary::obstacle() const {
  // A cut goes first, since a wider bound may still get the other paths through.
  for (const Ending::Kind kind : {Ending::Kind::kCut, Ending::Kind::kUnsupported}) {
    for (const Leaf& leaf : leaves_) {
      if (leaf.ending.is(kind)) return &leaf.ending;
    }
  }
  return nullptr;
}

void Summary::adopt(Machine& machine, const Bool& definition) const {
  machine.define(definition);
  State& state = machine.state();
  state.has_symbols = state.has_symbols || next_serial_ != state.next_serial;
  state.next_serial = std::max(state.next_serial, next_serial_);
  for (const Note& note : notes_) {
    if (!note.choice) state.notes.add(note);
  }
}

Value call_clause(Machine& machine, const ir::Clause& clause, const Value& module,
                  std::span<const NamedValue> variables) {
  auto frame = make_rc<Frame>(machine.link(*clause.code), module);
  for (std::size_t at = 0; at < clause.code->parameters.size(); ++at) {
    const auto found =
        std::ranges::find(variables, clause.code->parameters[at].name, &NamedValue::name);
    if (found != variables.end()) frame->registers[at] = found->value;
  }
  return machine.push(std::move(frame));
}

Bool clause_holds(Machine& machine, const ir::Clause& clause, const Value& module,
                  std::span<const NamedValue> variables) {
  return fragment_holds(machine, [&] { return call_clause(machine, clause, module, variables); });
}

Bool fragment_holds(Machine& machine, Action fragment) {
  const Summary summary(machine, fragment);
  summary.adopt(machine, summary.axioms());
  const Ending* obstacle = summary.obstacle();
  if (obstacle && machine.decide(summary.is_stuck())) {
    if (obstacle->is(Ending::Kind::kCut)) machine.cut(obstacle->message);
    machine.end(*obstacle);
  }
  return summary.returns(true);
}

}  // namespace everypath
