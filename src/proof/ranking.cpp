#include "proof/ranking.h"

#include <algorithm>
#include <set>
#include <utility>

#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

constexpr std::size_t kMostMeasures = 12;
constexpr std::size_t kLargestMeasure = 48;
/// Termination is only worth so much, since the proof stands without it.
constexpr std::uint64_t kZ3QueriesOfARanking = 16;

/// Whether the term is a function of the state that the turn follows, and not a constant one.
bool is_measure_of(const Turn& turn, const Int& term) {
  if (size_of(term) > kLargestMeasure) return false;
  bool varies = false;
  bool is_known = true;
  visit_subterms(term, [&](const Term& part) {
    if (turn.next.contains(part)) return !(varies = true);
    if (op_of(part) == Op::kApply) {
      const auto* origin = dynamic_cast<const SymbolOrigin*>(symbol_of(part).spec().origin.get());
      is_known = is_known && origin && turn.horizon.is_past(*origin->place);
    }
    is_known = is_known && op_of(part) != Op::kVariable;
    return is_known;
  });
  return varies && is_known;
}

/// What a fact says to be no less than zero.
std::vector<Int> distances_in(const Bool& fact) {
  const bool is_negated = op_of(fact) == Op::kNot;
  const Term atom = is_negated ? operands_of(fact)[0] : Term(fact);
  if (op_of(atom) != Op::kAtMost && (op_of(atom) != Op::kEqual || !is_negated)) return {};
  const Int excess = Int(operands_of(atom)[0]) - Int(operands_of(atom)[1]);
  if (op_of(atom) == Op::kEqual) return {excess, -excess, abs(excess)};
  return {is_negated ? excess : -excess};
}

class Ranking {
 public:
  explicit Ranking(Solver& solver)
      : solver_(solver), last_query_(solver.statistics().z3_queries + kZ3QueriesOfARanking) {}

  /// A measure that no turn raises, and that some lower while it is not negative, allows those only
  /// finitely often. The rest then need another.
  void remove_ranked(std::vector<const Turn*>& turns) const {
    std::vector<Int> measures = measures_for(turns);
    for (std::size_t at = 0; at < measures.size() && !turns.empty();) {
      if (!remove_lowering(measures[at], turns)) {
        ++at;
        continue;
      }
      measures.erase(measures.begin() + static_cast<std::ptrdiff_t>(at));
      at = 0;
    }
    std::erase_if(turns, [&](const Turn* turn) { return entails(*turn, false); });
  }

 private:
  static std::vector<Int> measures_for(const std::vector<const Turn*>& turns) {
    std::vector<Int> measures;
    TermSet seen;
    const auto add = [&](const Turn& turn, const std::vector<Int>& terms) {
      for (const Int& term : terms) {
        if (measures.size() < kMostMeasures && is_measure_of(turn, term) &&
            seen.insert(term).second)
          measures.push_back(term);
      }
    };
    for (const Turn* turn : turns) {
      add(*turn, turn->measures);
      for (const Fact& fact : turn->state.path.facts(turn->first_fact)) {
        for (const Bool& part : conjuncts_of(fact.condition)) add(*turn, distances_in(part));
      }
    }
    for (const Turn* turn : turns) add(*turn, turn->quantities);
    return measures;
  }

  bool remove_lowering(const Int& measure, std::vector<const Turn*>& turns) const {
    std::vector<const Turn*> rest;
    for (const Turn* turn : turns) {
      if (!is_measure_of(*turn, measure)) return false;
      const Int after(substitute(measure, turn->next));
      if (entails(*turn, after < measure) && entails(*turn, measure >= 0)) continue;
      if (!entails(*turn, after <= measure)) return false;
      rest.push_back(turn);
    }
    if (rest.size() == turns.size()) return false;
    turns = std::move(rest);
    return true;
  }

  [[nodiscard]] bool entails(const Turn& turn, const Bool& fact) const {
    const Effort effort =
        solver_.statistics().z3_queries < last_query_ ? Effort::kQuantifierFree : Effort::kCheap;
    return solver_.check(turn.state.path, !fact, effort).status == Satisfiability::kUnsat;
  }

  Solver& solver_;
  std::uint64_t last_query_;
};

}  // namespace

void Turn::follow(const SymbolicInput& root, const std::optional<Int>& quantity) {
  const SymbolicType& type = root.type();
  const bool has_length =
      type.form == SymbolicType::Form::kSequence || type.form == SymbolicType::Form::kTable;
  // A length that is given as a term has no symbol of its own.
  if (!quantity || type.value.is_bound() || (!has_length && type.form != SymbolicType::Form::kInt))
    return;
  const Int symbol = has_length ? root.length({}) : Int(root.value({}));
  if (symbol.is_constant()) return;
  quantities.push_back(symbol);
  next.emplace(symbol, *quantity);
}

Bool Turn::stands_still() const {
  Bool all = true;
  for (const Int& quantity : quantities) all = all && quantity == Int(next.at(quantity));
  return all;
}

void Cycles::add(std::shared_ptr<const void> cycle, Turn turn) {
  if (!turn.is_known_to_end) turns_.push_back({std::move(cycle), std::move(turn)});
}

std::vector<const Turn*> Cycles::unranked(Solver& solver) const {
  const Ranking ranking(solver);
  std::set<const void*> seen;
  for (const Entry& first : turns_) {
    if (!seen.insert(first.cycle.get()).second) continue;
    std::vector<const Turn*> turns;
    for (const Entry& entry : turns_) {
      if (entry.cycle == first.cycle) turns.push_back(&entry.turn);
    }
    ranking.remove_ranked(turns);
    if (!turns.empty()) return turns;
  }
  return {};
}

}  // namespace everypath
