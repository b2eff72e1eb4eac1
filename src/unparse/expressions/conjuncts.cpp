#include "unparse/expressions/conjuncts.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <variant>

#include "term/inspect.h"
#include "unparse/expressions/knowledge.h"

namespace everypath::unparse {
namespace {

/// Among more conjuncts than this, the solver is not asked which ones follow from the rest.
constexpr std::size_t kMostCompared = 16;

/// All that the conjuncts say about one quantity in comparisons with constants.
class Quantity {
 public:
  explicit Quantity(Int subject) : subject_(std::move(subject)) {
    const Interval range = range_of(subject_);
    if (range.lower) lower_ = *range.lower;
    if (range.upper) upper_ = *range.upper;
  }

  void restrict(Op op, const Int& limit, bool holds) {
    if (op == Op::kEqual && !holds) {
      if (excluded_.insert(limit).second) exclusions_.push_back(limit);
      return;
    }
    if (holds) upper_ = upper_ ? min(*upper_, limit) : limit;
    if (op == Op::kEqual || !holds) {
      const Int least = holds ? limit : limit + 1;
      lower_ = lower_ ? max(*lower_, least) : least;
    }
  }

  void append_to(std::vector<Bool>& conjuncts) {
    while (lower_ && excluded_.contains(*lower_)) lower_ = *lower_ + 1;
    while (upper_ && excluded_.contains(*upper_)) upper_ = *upper_ - 1;
    if (lower_ && upper_ && same(*lower_, *upper_)) {
      conjuncts.push_back(subject_ == *lower_);
      return;
    }
    if (lower_) conjuncts.push_back(subject_ >= *lower_);
    if (upper_) conjuncts.push_back(subject_ <= *upper_);
    for (const Int& value : exclusions_) {
      const bool is_inside =
          (!lower_ || (*lower_ < value).is_true()) && (!upper_ || (value < *upper_).is_true());
      if (is_inside) conjuncts.push_back(subject_ != value);
    }
  }

 private:
  Int subject_;
  std::optional<Int> lower_;
  std::optional<Int> upper_;
  TermSet excluded_;
  std::vector<Int> exclusions_;  // the same, in order
};

/// The unknowns and divisions in a conjunct: what it speaks of, and all that can need a guard.
TermSet topics_of(const Bool& conjunct) {
  TermSet topics;
  visit_subterms(conjunct, [&](const Term& term) {
    const Op op = op_of(term);
    const bool can_fail = (op == Op::kDiv || op == Op::kMod) && !operands_of(term)[1].is_constant();
    if (op == Op::kApply || can_fail) topics.insert(term);
    return true;
  });
  return topics;
}

bool is_cheap(const Bool& conjunct) {
  constexpr std::size_t kLargest = 200;
  return (features_of(conjunct) & ~kHasSelect) == 0 && size_of(conjunct) <= kLargest;
}

/// Drops the conjuncts that follow from the others, oldest first.
class Pruning {
 public:
  Pruning(Solver& solver, const Path& given, std::vector<Bool> conjuncts)
      : solver_(solver), given_(given), conjuncts_(std::move(conjuncts)) {
    for (const Bool& conjunct : conjuncts_) topics_.push_back(topics_of(conjunct));
  }

  std::vector<Bool> run() && {
    for (std::size_t at = 0; at < conjuncts_.size(); ++at) {
      if (is_cheap(conjuncts_[at]) && is_echoed(at) && follows(at)) conjuncts_[at] = true;
    }
    std::erase_if(conjuncts_, [](const Bool& conjunct) { return conjunct.is_true(); });
    return std::move(conjuncts_);
  }

 private:
  [[nodiscard]] bool is_premise(std::size_t other, std::size_t at) const {
    return other != at && !conjuncts_[other].is_true() && is_cheap(conjuncts_[other]);
  }

  /// Nothing can follow about an unknown that no other conjunct speaks of.
  [[nodiscard]] bool is_echoed(std::size_t at) const {
    return std::ranges::all_of(topics_[at], [&](const Term& topic) {
      for (std::size_t other = 0; other < conjuncts_.size(); ++other) {
        if (is_premise(other, at) && topics_[other].contains(topic)) return true;
      }
      return false;
    });
  }

  /// A conjunct may be the guard of a later one, and must not be dropped for that one's sake. So
  /// a later one counts only if all that could fail in it has come up by now.
  [[nodiscard]] bool could_stand_at(std::size_t later, std::size_t at) const {
    return std::ranges::all_of(topics_[later], [&](const Term& topic) {
      const auto has_topic = [&](const TermSet& topics) { return topics.contains(topic); };
      return operands_of(topic).empty() ||
             std::ranges::any_of(std::span(topics_).first(at + 1), has_topic);
    });
  }

  [[nodiscard]] bool follows(std::size_t at) const {
    Knowledge others(solver_, given_);
    for (std::size_t other = 0; other < conjuncts_.size(); ++other) {
      if (is_premise(other, at) && could_stand_at(other, at)) others.learn(conjuncts_[other]);
    }
    // On an infeasible path everything follows, and then nothing is to be dropped.
    return others.entails(conjuncts_[at]) && !others.entails(!conjuncts_[at]);
  }

  Solver& solver_;
  const Path& given_;
  std::vector<Bool> conjuncts_;
  std::vector<TermSet> topics_;
};

}  // namespace

std::vector<Bool> merge_bounds(const std::vector<Bool>& conjuncts) {
  std::vector<std::variant<Bool, Quantity>> entries;
  TermMap<std::size_t> places;
  for (const Bool& conjunct : conjuncts) {
    const bool holds = conjunct.is_constant() || op_of(conjunct) != Op::kNot;
    const Bool atom = holds ? conjunct : !conjunct;
    const Op op = op_of(atom);
    const bool is_bound = op == Op::kAtMost || op == Op::kEqual;
    const Term& key = is_bound ? operands_of(atom)[0] : conjunct;
    const auto [place, is_new] = places.try_emplace(key, entries.size());
    if (is_new && is_bound) entries.emplace_back(Quantity(Int(key)));
    if (is_new && !is_bound) entries.emplace_back(conjunct);
    if (is_bound) {
      std::get<Quantity>(entries[place->second]).restrict(op, Int(operands_of(atom)[1]), holds);
    }
  }
  std::vector<Bool> merged;
  for (auto& entry : entries) {
    if (auto* quantity = std::get_if<Quantity>(&entry)) {
      quantity->append_to(merged);
    } else {
      merged.push_back(std::get<Bool>(entry));
    }
  }
  std::erase_if(merged, [](const Bool& conjunct) { return conjunct.is_true(); });
  return merged;
}

std::vector<Bool> essential_conjuncts(Solver& solver, const Path& given,
                                      const std::vector<Fact>& facts) {
  const Knowledge background(solver, given);
  std::vector<Bool> conjuncts;
  for (const Fact& fact : facts) {
    if (fact.role == Role::kAxiom) continue;
    for (const Bool& conjunct : conjuncts_of(fact.condition)) {
      if (given.size() == 0 || background.known(conjunct) != true) conjuncts.push_back(conjunct);
    }
  }
  conjuncts = merge_bounds(conjuncts);
  if (conjuncts.size() < 2 || conjuncts.size() > kMostCompared) return conjuncts;
  return Pruning(solver, given, std::move(conjuncts)).run();
}

}  // namespace everypath::unparse
