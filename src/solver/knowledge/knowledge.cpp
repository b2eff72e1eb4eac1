#include "solver/knowledge/knowledge.h"

#include <algorithm>
#include <utility>

namespace everypath {
namespace {

/// So many facts are evaluated sooner than they are indexed.
constexpr std::size_t kFewWatchedFacts = 48;

}  // namespace

Knowledge::Supposition::Supposition(Knowledge& knowledge, const Bool& fact)
    : knowledge_(knowledge), before_(knowledge.mark()) {
  knowledge.assume(fact);
}

void Knowledge::follow(const Path& path) {
  const std::size_t shared = std::min(path.shared_size(path_), marks_.size());
  if (shared < marks_.size()) {
    undo_to(marks_[shared]);
    marks_.resize(shared);
  }
  if (options_.last_model) {
    if (std::optional<Model> model = path.model()) graph_.adopt(*std::move(model));
  }
  if (path.last() != path_.last()) path_ = path;
  news_.clear();
  for (const Path::Link* link = path.last(); link && link->size > shared;
       link = link->previous.get())
    news_.push_back(link);
  for (; !news_.empty(); news_.pop_back()) {
    marks_.push_back(mark());
    assume(news_.back()->fact.condition);
  }
}

Knowledge::Mark Knowledge::mark() const {
  return {literals_.mark(), bounds_.mark(),  graph_.mark(),   conjuncts_.size(),
          residue_.size(),  watched_.size(), nogoods_.mark(), is_contradictory_};
}

void Knowledge::undo_to(const Mark& mark) {
  literals_.undo_to(mark.literal_set);
  bounds_.undo_to(mark.bounds);
  graph_.undo_to(mark.graph);
  conjuncts_.resize(mark.conjuncts);
  residue_.resize(mark.residue);
  watched_.resize(mark.watched);
  nogoods_.undo_to(mark.nogoods);
  is_contradictory_ = mark.is_contradictory;
}

void Knowledge::assume(const Bool& fact) {
  const auto is_conjunction = [](const Term& part) { return op_of(part) == Op::kAnd; };
  if (std::ranges::any_of(operands_of(fact), is_conjunction) && is_conjunction(fact)) {
    visit_subterms(fact, [&](const Term& part) { return assume_part(part); });
  } else if (assume_part(fact)) {
    for (const Term& part : operands_of(fact)) assume_conjunct(part);
  }
}

bool Knowledge::assume_part(const Term& part) {
  if (op_of(part) != Op::kAnd) {
    assume_conjunct(part);
    return false;
  }
  const std::optional<bool> value = literals_.truth_of(part);
  if (value == false) is_contradictory_ = true;
  literals_.assume(Literal(part));
  return value != true;
}

void Knowledge::assume_conjunct(const Term& conjunct) {
  if (literals_.truth_of(conjunct) == true) return;
  if (truth_by_bounds(conjunct) == false) is_contradictory_ = true;
  if (conjunct.is_constant()) return;
  const Literal literal(conjunct);
  literals_.assume(literal);
  conjuncts_.emplace_back(conjunct);
  if (is_contradictory_) return;

  using Outcome = DifferenceGraph::Outcome;
  const Outcome outcome = options_.differences ? graph_.assume(literal) : Outcome::kNotEnforced;
  if (outcome == Outcome::kNotEnforced) {
    const Bool& fact = residue_.emplace_back(conjunct);
    if (watched_.size() < kFewWatchedFacts || !nogoods_.take(fact)) watched_.push_back(fact);
  }
  is_contradictory_ =
      outcome == Outcome::kContradiction || (options_.bounds && !bounds_.assume(literal));
}

std::optional<bool> Knowledge::truth_by_bounds(const Term& condition) const {
  return options_.bounds ? bounds_.truth_of(condition) : literals_.truth_of(condition);
}

std::optional<bool> Knowledge::truth_of(const Bool& condition) {
  constexpr int kMaxDepth = 2;
  if (const auto value = truth_by_bounds(condition)) return value;
  if (!options_.differences || is_contradictory_) return std::nullopt;
  return truth_by_differences(condition, kMaxDepth);
}

std::optional<bool> Knowledge::truth_by_differences(const Term& condition, int depth) {
  const Literal literal(condition);
  std::optional<bool> value = graph_.truth_of(literal.atom);
  if (op_of(literal.atom) == Op::kAnd && depth > 0) {
    value = true;
    for (const Term& part : operands_of(literal.atom)) {
      std::optional<bool> holds = truth_by_bounds(part);
      if (!holds) holds = truth_by_differences(part, depth - 1);
      if (holds != true) value = holds;
      if (holds == false) break;
    }
  }
  return value ? std::optional(*value == literal.holds) : std::nullopt;
}

Interval Knowledge::interval_of(const Int& integer) const {
  Interval interval = options_.bounds ? bounds_.interval_of(integer) : range_of(integer);
  if (interval.point() || is_contradictory_) return interval;
  const Interval tighter = intersection(interval, graph_.interval_of(integer));
  return tighter.is_empty() ? interval : tighter;
}

DifferenceGraph::Candidate Knowledge::candidate() {
  DifferenceGraph::Candidate candidate = graph_.candidate();
  for (const Bool& conjunct : watched_) {
    const Literal literal(conjunct);
    if (op_of(literal.atom) == Op::kApply && !candidate.model.satisfies(conjunct)) {
      candidate.model.assign(literal.atom, Bool(literal.holds));
    }
  }
  return candidate;
}

}  // namespace everypath
