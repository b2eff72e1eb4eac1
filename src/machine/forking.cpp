// How a path splits, and how the state that split off finds its way back into the instruction.

#include <algorithm>
#include <stdexcept>

#include "machine/machine.h"
#include "support/plural.h"

namespace everypath {
namespace {

/// A range of no more values than this is enumerated whatever the bounds say.
constexpr std::int64_t kSmallRange = 1024;
/// A fork costs about as much time as so many steps.
constexpr std::uint64_t kWorkPerQuery = 20;
/// A step is a call or a round, and pays for no more instructions than this.
constexpr ir::Address kInstructionsOfAStep = 1'000;

Path extended(const Path& path, const Bool& fact, Role role, const Answer& answer) {
  const Path longer = path.with(fact, role);
  return answer.model ? longer.with_model(*answer.model) : longer;
}

bool is_small(const Interval& range) {
  std::int64_t width = 0;
  return range.lower && range.upper &&
         !__builtin_sub_overflow(*range.upper, *range.lower, &width) && width < kSmallRange;
}

/// The facts of `path` that `other` has not, since the two parted.
std::vector<Fact> facts_only_on(const Path& path, const Path& other) {
  const std::size_t shared = path.shared_size(other);
  std::vector<Fact> facts = path.facts(shared);
  if (facts.empty()) return facts;
  const std::vector<Fact> others = other.facts(shared);
  std::erase_if(facts, [&](const Fact& fact) {
    return std::ranges::any_of(
        others, [&](const Fact& each) { return same(each.condition, fact.condition); });
  });
  return facts;
}

/// Whether neither path is the other with more facts.
bool diverge(const Path& left, const Path& right) {
  return !facts_only_on(left, right).empty() && !facts_only_on(right, left).empty();
}

}  // namespace

Machine::Journal& Machine::journal() {
  if (!run_->journal) {
    run_->journal = Journal{.start = state().path,
                            .first_serial = state().next_serial,
                            .choices_made = state().choices_made,
                            .named_objects = state().heap.named_objects().size(),
                            .notes = state().notes};
  }
  return *run_->journal;
}

void Machine::begin_replay() {
  Rc<const Replay> replay = std::exchange(state().replay, {});
  // The instruction must see from its start the input that leads to the untried side.
  if (policy().guide && !is_nested()) policy().guide->input_on(state().path);
  Path destination = std::exchange(state().path, replay->start);
  Journal& current = journal();
  current.replayed_path = std::move(destination);
  current.replay = std::move(replay);
}

std::optional<Term> Machine::replayed_answer(const Term& question) {
  Journal& current = journal();
  if (!current.replay) return std::nullopt;
  const Rc<const Replay> replay = current.replay;
  const std::size_t next = current.decisions.size();
  const bool has_answers = next < replay->decisions.size();
  const bool has_strayed = diverge(state().path, current.replayed_path) ||
                           (has_answers && !same(replay->decisions[next].question, question));
  if (has_answers && !has_strayed) {
    const Decision& decision = replay->decisions[next];
    record(question, decision.answer, decision.after);
    return decision.answer;
  }
  if (!has_answers) current.rejected_values = replay->rejected_values;
  end_replay(has_strayed, /*can_start_over=*/!run_->has_written);
  return std::nullopt;
}

/// Moves on to the path that the replay leads to, which tells the operation all that is left. It
/// `has_strayed` if it went otherwise than the first time, as when the solver now knows more.
void Machine::end_replay(bool has_strayed, bool can_start_over) {
  Journal& current = journal();
  const std::uint32_t unused_serial = std::exchange(current.replay, {})->unused_serial;
  // Then a symbol that it has made may bear the name of another, which that path defines.
  const bool may_confuse_symbols =
      has_strayed && current.first_serial < std::min(state().next_serial, unused_serial);
  state().next_serial = std::max(state().next_serial, unused_serial);
  const Path own = std::exchange(state().path, current.replayed_path);
  if (!may_confuse_symbols) {
    for (const Fact& fact : facts_only_on(own, current.replayed_path))
      state().path = state().path.with(fact.condition, fact.role);
  } else if (can_start_over) {
    current.start = current.replayed_path;
    current.first_serial = state().next_serial;
    current.decisions.clear();
    spawn(split_off(current.replayed_path, std::nullopt));
    end({.kind = Ending::Kind::kInfeasible});
  } else {
    for (const Approximation direction : {Approximation::kUnder, Approximation::kOver})
      approximate(direction, "the solver gave two answers to one question");
  }
}

void Machine::commit() {
  if (run_->journal) {
    // A replay that no question has ended yet must still arrive on its path.
    if (const Rc<const Replay> replay = run_->journal->replay) {
      const bool has_answers = run_->journal->decisions.size() < replay->decisions.size();
      end_replay(has_answers || diverge(state().path, run_->journal->replayed_path),
                 /*can_start_over=*/false);
    }
    run_->journal.reset();
  }
  run_->has_written = false;
  run_->has_cut_a_fragment = false;
  run_->allocated.clear();
}

void Machine::record(const Term& question, Term answer, Path after) {
  state().path = after;
  journal().decisions.push_back({question, std::move(answer), std::move(after)});
}

State Machine::split_off(Path path, std::optional<Decision> last, std::uint32_t rejected_values) {
  if (run_->has_written) throw std::logic_error("an operation forked after it had written");
  const Journal& current = journal();
  auto replay = make_rc<Replay>();
  replay->start = current.start;
  replay->decisions = current.decisions;
  if (last) replay->decisions.push_back(std::move(*last));
  replay->rejected_values = rejected_values;
  replay->unused_serial =
      std::max(state().next_serial, current.replay ? current.replay->unused_serial : 0);

  State sibling = snapshot();
  sibling.path = std::move(path);
  sibling.replay = replay;
  sibling.next_serial = current.first_serial;
  sibling.choices_made = current.choices_made;
  sibling.heap.keep_first_names(current.named_objects);
  // The instruction will make its own notes again, but a replayed decision makes none.
  sibling.notes = current.notes;
  if (current.notes != state().notes) {
    for (Note& note : state().notes.of_kind(Note::Kind::kUndecidedBranch)) {
      sibling.notes.add(std::move(note));
    }
  }
  return sibling;
}

void Machine::end_as_cut(std::string why) { end(rewind_for_cut(std::move(why))); }

Ending Machine::rewind_for_cut(std::string why) {
  const Location where = location();
  const Journal& current = journal();
  state() = split_off(current.replay ? current.replayed_path : state().path, std::nullopt,
                      current.rejected_values);
  // Under wider bounds the fragment makes more symbols. They must not take the names of later ones,
  // which the path has defined already.
  if (run_->has_cut_a_fragment) state().next_serial = state().replay->unused_serial;
  for (Run* outer = run_->outer; outer; outer = outer->outer) outer->has_cut_a_fragment = true;
  return {.kind = Ending::Kind::kCut, .where = where, .message = std::move(why)};
}

void Machine::count_fork() {
  if (state().forks >= policy().bounds.forks) cut("after " + counted(state().forks, "fork"));
  ++state().forks;
}

std::optional<Term> Machine::guided_answer(const Term& question) {
  if (!policy().guide || is_nested()) return std::nullopt;
  const Model* input = policy().guide->input_on(state().path);
  if (!input) return std::nullopt;
  state().path = state().path.with_model(*input);
  const Term answer = input->evaluate(question);
  return answer.is_constant() ? std::optional(answer) : std::nullopt;
}

bool Machine::fork(const Bool& condition) { return take_side(condition, false); }

bool Machine::branch(const Bool& condition) {
  const bool is_reported = policy().observer && frame().routine->is_project();
  const std::optional<bool> constant = condition.known();
  return constant ? *constant : take_side(condition, is_reported);
}

bool Machine::take_side(const Bool& condition, bool is_branch) {
  if (run_->construction_depth > 0) {
    bool side = false;
    decide_in_outer_run([&] { side = take_side(condition, false); });
    return side;
  }
  if (const std::optional<Term> answer = replayed_answer(condition)) return Bool(*answer).is_true();
  budget_.tick();
  const auto only_side = [&](bool side, Path after) {
    if (is_branch) policy().observer->on_infeasible(*this, side ? !condition : condition);
    record(condition, Bool(side), std::move(after));
    return side;
  };
  const std::optional<Term> guided = guided_answer(condition);
  const Path path = state().path;
  if (const std::optional<bool> known = solver_.known(path, condition)) {
    if (state().frame && frame().at > kInstructionsOfAStep) ++work_;
    return only_side(*known, path);
  }

  work_ += kWorkPerQuery;
  // What the solver had to work out is kept on the path, where the cheap deciders see it.
  const auto learned = [&](const Bool& fact) {
    return is_nested() ? path : path.with(fact, Role::kAxiom);
  };
  const bool first = !guided || Bool(*guided).is_true();
  const Bool followed = first ? condition : !condition;
  const Answer yes = solver_.check(path, followed, policy().effort);
  if (yes.status == Satisfiability::kUnsat) return only_side(!first, learned(!followed));
  const Answer no = solver_.check(path, !followed, policy().effort);
  if (no.status == Satisfiability::kUnsat) {
    const Path after = learned(followed);
    return only_side(first, yes.model ? after.with_model(*yes.model) : after);
  }

  count_fork();
  const auto doubt = [&] {
    return Note{Note::Kind::kUndecidedBranch, "the solver could not decide a branch", location()};
  };
  const Path other = extended(path, !followed, Role::kBranch, no);
  State sibling = split_off(other, Decision{condition, Bool(!first), other});
  if (no.status == Satisfiability::kUnknown) sibling.notes.add(doubt());
  spawn(std::move(sibling));
  if (yes.status == Satisfiability::kUnknown) state().notes.add(doubt());
  record(condition, Bool(first), extended(path, followed, Role::kBranch, yes));
  return first;
}

Int Machine::next_candidate(const Int& number, std::uint32_t rejected_values) {
  if (const std::optional<Term> guided = guided_answer(number)) return Int(*guided);
  // Faults gather at the ends of a range, so every other try is its far end.
  const Interval range = bounds(number);
  if (rejected_values % 2 == 1 && !is_small(range)) {
    const std::optional<std::int64_t> far = range.is_at_most(0) ? range.lower : range.upper;
    if (far && solver_.check(state().path, number == *far).model) return *far;
  }
  if (is_small(range) &&
      solver_.check(state().path, number == range.nearest_to_zero(), Effort::kQuantifierFree)
              .status != Satisfiability::kUnsat) {
    return range.nearest_to_zero();
  }
  if (const std::optional<Model> model = solver_.smallest(state().path, std::span(&number, 1))) {
    const Int value = model->evaluate(number);
    if (value.is_constant()) return value;
  }
  if (solver_.check(state().path, true).status == Satisfiability::kUnsat) {
    end({.kind = Ending::Kind::kInfeasible});
  }
  // Without a model, count outwards from the likeliest value until one is not ruled out.
  for (Int distance = 0;; distance = distance + 1) {
    for (const Int& value :
         {range.nearest_to_zero() + distance, range.nearest_to_zero() - distance}) {
      budget_.check();
      if (!entails(number != value)) return value;
    }
  }
}

Int Machine::enumerate(const Int& number) {
  if (number.is_constant()) return number;
  if (run_->construction_depth > 0) {
    Int value;
    decide_in_outer_run([&] { value = enumerate(number); });
    return value;
  }
  if (const std::optional<Term> answer = replayed_answer(number)) return Int(*answer);
  const Path path = state().path;
  const Interval range = bounds(number);
  if (const std::optional<std::int64_t> only = range.point()) {
    journal().rejected_values = 0;
    record(number, Int(*only), path);
    return *only;
  }
  const std::uint32_t rejected = journal().rejected_values;
  const bool has_no_end = detail() == Detail::kRough || rejected >= policy().bounds.prelude_unroll;
  if (!state().binders.empty() || (!is_small(range) && has_no_end)) {
    cut(fmt::format("after trying {} values of a number or length", rejected));
  }

  work_ += kWorkPerQuery;
  const Int value = next_candidate(number, rejected);
  // Both before the fork, or a limit could leave this path covering its sibling's.
  const Answer others = solver_.check(path, number != value, policy().effort);
  const Answer chosen = solver_.check(path, number == value, policy().effort);
  if (others.status != Satisfiability::kUnsat) {
    count_fork();
    spawn(split_off(extended(path, number != value, Role::kBranch, others), std::nullopt,
                    rejected + 1));
  }
  journal().rejected_values = 0;
  if (chosen.status == Satisfiability::kUnsat) end({.kind = Ending::Kind::kInfeasible});
  record(number, value, extended(path, number == value, Role::kBranch, chosen));
  return value;
}

Int Machine::pin(const Int& number) {
  std::optional<Term> value = replayed_answer(number);
  if (!value) {
    const std::optional<Term> guided = guided_answer(number);
    value = guided.value_or(number);
    record(number, *value, state().path.with(number == Int(*value)));
  }
  if (value->is_constant()) {
    approximate(Approximation::kUnder, "an operand is pinned to its concrete value");
  }
  return Int(*value);
}

bool Machine::entails(const Bool& condition) {
  if (const std::optional<bool> constant = condition.known()) return *constant;
  if (const std::optional<bool> known = solver_.known(state().path, condition)) return *known;
  work_ += kWorkPerQuery;
  const Effort effort = std::min(policy().effort, Effort::kQuantifierFree);
  return solver_.check(state().path, !condition, effort).status == Satisfiability::kUnsat;
}

Interval Machine::bounds(const Int& number) {
  if (const std::optional<std::int64_t> small = number.small()) return {small, small};
  return solver_.bounds(state().path, number);
}

void Machine::define(const Bool& axiom) {
  journal();
  state().path = state().path.with(axiom, Role::kAxiom);
}

void Machine::assume(const Bool& condition) {
  if (condition.is_true()) return;
  if (condition.is_false()) end({.kind = Ending::Kind::kExcluded});
  if (run_->construction_depth > 0) return decide_in_outer_run([&] { assume(condition); });
  if (is_nested()) {
    // A summary must see the side that is excluded, too.
    if (!fork(condition)) end({.kind = Ending::Kind::kExcluded});
    return;
  }
  if (replayed_answer(condition)) return;
  const Answer answer = solver_.check(state().path, condition, policy().effort);
  if (answer.status == Satisfiability::kUnsat) end({.kind = Ending::Kind::kExcluded});
  record(condition, Bool(true), extended(state().path, condition, Role::kAssumption, answer));
}

}  // namespace everypath
