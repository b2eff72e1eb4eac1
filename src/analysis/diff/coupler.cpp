#include "analysis/diff/coupler.h"

#include <utility>

#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/symbolic_type.h"

namespace everypath {
namespace {

bool is_flat(const SymbolicType& type) {
  return type.form == SymbolicType::Form::kInt || type.form == SymbolicType::Form::kBool ||
         type.kind == Kind::kStr;
}

/// A copy that later writes leave alone. Unbound stays so; `None` stands for all that has no tie.
Value frozen(Machine& machine, const Value& value) {
  if (value.is(Kind::kList) || value.is(Kind::kTuple)) {
    const SymbolicTypeRef type = type_like(machine, value);
    if (!type || type->form != SymbolicType::Form::kSequence || !is_flat(*type->parts[0]))
      return Value::none();
    return make_sequence(Kind::kTuple, items_of(machine, value));
  }
  const bool is_scalar = value.is_integral() || value.is(Kind::kFloat) || value.is(Kind::kStr);
  return is_scalar || !value.is_bound() ? value : Value::none();
}

Bool are_equal(Machine& machine, const Value& left, const Value& right) {
  if (!left.is(Kind::kFloat)) return equal(machine, left, right).value_or(false);
  const Float a = left.as_float();
  const Float b = right.as_float();
  return (a == b && iff(sign_bit(a), sign_bit(b))) || (is_nan(a) && is_nan(b));
}

/// Whether two variables are tied now, given what they held when their loops were entered.
Bool are_tied(Machine& machine, const Value& left, const Value& right, const Value& left_on_entry,
              const Value& right_on_entry) {
  // A proof empties the variables that are never read again.
  if (!left.is_bound() || !right.is_bound()) return true;
  if (!left.is(left_on_entry.kind()) || !right.is(left.kind())) return false;
  if (!left.is(Kind::kInt)) return are_equal(machine, left, right);
  return left.as_int() - left_on_entry.as_int() == right.as_int() - right_on_entry.as_int();
}

}  // namespace

const Coupler::Event* Coupler::find_last(const State& state,
                                         FunctionRef<bool(const Event&)> test) const {
  for (std::optional<std::size_t> at = state.cursor; at; at = events_[*at].previous) {
    if (test(events_[*at])) return &events_[*at];
  }
  return nullptr;
}

const Coupler::Event* Coupler::find(const State& state, Event::Kind kind, bool is_first,
                                    std::size_t ordinal) const {
  return find_last(state, [&](const Event& event) {
    return event.kind == kind && event.is_first == is_first && event.ordinal == ordinal;
  });
}

Coupler::Event Coupler::observe(Machine& machine, const LoopId& loop, Event::Kind kind) const {
  const State& state = machine.state();
  Event event{.kind = kind,
              .is_first = state.anchors.size() == first_call_,
              .loop = loop,
              .depth = machine.frame().full_depth,
              .previous = state.cursor};
  const bool ends_round = kind == Event::Kind::kRoundEnds;
  const Event* begun = find_last(state, [&](const Event& earlier) {
    return earlier.kind == Event::Kind::kRoundBegins && earlier.is_first == event.is_first &&
           (!ends_round || (earlier.loop == loop && earlier.depth == event.depth));
  });
  if (begun) event.ordinal = ends_round ? begun->ordinal : begun->ordinal + 1;
  for (const NamedValue& variable : loop_variables(machine, machine.frame(), loop.loop())) {
    event.values.push_back(frozen(machine, variable.value));
  }
  return event;
}

void Coupler::record(Machine& machine, Event event) {
  machine.state().cursor = events_.size();
  events_.push_back(std::move(event));
}

std::vector<Coupler::Claim> Coupler::claims_at(Machine& machine, const Event& second) const {
  const State& state = machine.state();
  const Event* first = second.is_first ? nullptr : find(state, second.kind, true, second.ordinal);
  // An entry that no round follows has only been unrolled.
  if (!first || !find(state, Event::Kind::kRoundBegins, true, second.ordinal)) return {};
  const Event& left = *find(state, Event::Kind::kEntry, true, second.ordinal);
  const Event& right = second.kind == Event::Kind::kEntry
                           ? second
                           : *find(state, Event::Kind::kEntry, false, second.ordinal);

  std::vector<Claim> claims;
  for (std::size_t i = 0; i < left.values.size(); ++i) {
    for (std::size_t j = 0; j < right.values.size(); ++j) {
      const Tie tie{left.loop, i, right.loop, j};
      const Kind kind = left.values[i].kind();
      if (kind <= Kind::kNone || !right.values[j].is(kind) || broken_.contains(tie)) continue;
      claims.push_back({tie, are_tied(machine, first->values.at(i), second.values.at(j),
                                      left.values[i], right.values[j])});
    }
  }
  return claims;
}

void Coupler::drop_broken(Machine& machine, const std::vector<Claim>& claims) {
  for (const Claim& claim : claims) {
    if (broken_.contains(claim.tie) || claim.holds.is_true()) continue;
    const Answer answer = machine.solver().check(machine.state().path, !claim.holds);
    if (answer.status == Satisfiability::kUnsat) continue;
    broken_.insert(claim.tie);
    for (const Claim& other : claims) {
      if (answer.model && answer.model->satisfies(!other.holds)) broken_.insert(other.tie);
    }
  }
}

void Coupler::establish(Machine& machine, const LoopId& loop, Moment moment) {
  Prover::establish(machine, loop, moment);
  const bool ends_round = start_of_round(machine.frame()) != nullptr;
  Event event = observe(machine, loop, ends_round ? Event::Kind::kRoundEnds : Event::Kind::kEntry);
  drop_broken(machine, claims_at(machine, event));
  record(machine, std::move(event));
}

void Coupler::suppose(Machine& machine, const LoopId& loop) {
  Prover::suppose(machine, loop);
  Event event = observe(machine, loop, Event::Kind::kRoundBegins);
  for (const Claim& claim : claims_at(machine, event)) {
    // It may be false only for want of a formula, and supposing that would rule out all rounds.
    if (claim.holds.is_false()) {
      broken_.insert(claim.tie);
    } else {
      machine.assume(claim.holds);
    }
  }
  record(machine, std::move(event));
}

bool Coupler::is_in_step(const State& state) const {
  const auto ended_round = [&](bool is_first) {
    const Event* end = find_last(state, [&](const Event& event) {
      return event.kind == Event::Kind::kRoundEnds && event.is_first == is_first;
    });
    return end ? std::optional(end->ordinal) : std::nullopt;
  };
  return ended_round(true) == ended_round(false);
}

}  // namespace everypath
